// Version 1 of Riemann's rules, as docs/riemann.md publishes them. Logs are checked against these figures: never edit.
import { RANKS } from '../../../cards/card.ts';
import { FLUSH, FULL_HOUSE, HIGH_CARD, makeStrength, PAIR, QUADS, STRAIGHT, TRIPS, TWO_PAIR } from '../../strength.ts';

const from = (category: number, rank = '2') => makeStrength(category, [RANKS.indexOf(rank)]);

/** The weakest hand on each rung, from rung 1 up. Anything less is on rung 0. */
export const LADDER = [
  from(HIGH_CARD, 'A'),
  from(PAIR),
  from(PAIR, '6'),
  from(PAIR, '9'),
  from(PAIR, 'J'),
  from(PAIR, 'K'),
  from(PAIR, 'A'),
  from(TWO_PAIR),
  from(TWO_PAIR, 'J'),
  from(TWO_PAIR, 'K'),
  from(TRIPS),
  from(TRIPS, '8'),
  from(TRIPS, 'Q'),
  from(STRAIGHT),
  from(FLUSH),
  from(FULL_HOUSE),
  from(FULL_HOUSE, 'T'),
  from(QUADS),
];

/** Before the draw, four to a flush or to an open straight stands on this rung. */
export const DRAWING_RUNG = 3;

/** The lowest rung with which Riemann bets, calls and raises against one opponent. */
export interface Bars {
  readonly bet: number;
  readonly call: number;
  readonly raise: number;
}

export const BARS_BEFORE_DRAW: Bars = { bet: 2, call: 3, raise: 8 };

/** Indexed by the fewest cards that an opponent drew. */
export const BARS_AFTER_DRAW: readonly Bars[] = [
  { bet: 14, call: 5, raise: 16 },
  { bet: 11, call: 5, raise: 14 },
  { bet: 10, call: 4, raise: 11 },
  { bet: 8, call: 4, raise: 11 },
  { bet: 6, call: 3, raise: 9 },
  { bet: 6, call: 3, raise: 9 },
];

/** The first row that covers the call's share of the pot, call included, moves the call and raise bars. */
export const PRICES = [
  { percent: 15, call: -5, raise: 0 },
  { percent: 22, call: -3, raise: 0 },
  { percent: 30, call: -2, raise: 0 },
  { percent: 35, call: 0, raise: 0 },
  { percent: 42, call: 1, raise: 1 },
  { percent: 100, call: 3, raise: 3 },
];

/** What differs between the two betting rounds. */
export interface Style {
  /** Rungs added for each raise by an opponent in this round. */
  readonly perRaise: { readonly call: number; readonly raise: number };
  /** A bluff needs a hand on this rung or lower, and a die this low. */
  readonly bluff: { readonly rung: number; readonly die: number };
  /** From this die up, a raising hand is checked while an opponent has yet to act. */
  readonly trapDie: number;
}

export const BEFORE_DRAW: Style = {
  perRaise: { call: 1, raise: 5 },
  bluff: { rung: 1, die: 1 },
  trapDie: 3,
};

export const AFTER_DRAW: Style = {
  perRaise: { call: 3, raise: 1 },
  bluff: { rung: 3, die: 2 },
  trapDie: 5,
};

/** No bar rises above these, so Riemann never folds a flush, and tens full is always good enough to raise. */
export const HIGHEST_BARS: Bars = { bet: 17, call: 15, raise: 17 };
