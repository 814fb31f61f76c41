import { assertDeck, type Deck } from '../cards/deck.ts';
import { JBIT } from '../cents.ts';
import { LIMITS } from '../table/limits.ts';
import { type Draft, passTurn } from './betting.ts';
import { InvalidDealError } from './errors.ts';
import { SEAT_COUNT, seatsAfter } from './seats.ts';
import type { Hand } from './state.ts';

export const ANTE = JBIT;
/** Far above any real stack, and low enough that all sums of cents stay exact. */
export const MAX_STACK = 10 ** 14;

/** The cents that a player with this bank brings to a solo hand, and that the house covers. */
export function soloStake(bank: number): number {
  return Math.min(bank, LIMITS.maxBuyIn);
}

/** What fixes a hand before anyone acts. */
export interface Deal {
  readonly button: number;
  /** Five stacks in cents, `null` where nobody is dealt in. */
  readonly stacks: readonly (number | null)[];
  readonly deck: Deck;
}

export function assertSeats(button: number, stacks: Deal['stacks']): void {
  if (stacks.length !== SEAT_COUNT)
    throw new InvalidDealError('A deal lists five stacks, with null for an empty seat.');
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    const stack = stacks[seat];
    if (stack !== null && !(Number.isInteger(stack) && stack >= ANTE && stack <= MAX_STACK)) {
      throw new InvalidDealError(`Seat ${seat} has ${stack} cents, but a stack is a whole number from 100 to 10^14.`);
    }
  }
  if (stacks.filter((stack) => stack !== null).length < 2)
    throw new InvalidDealError('A hand needs at least two seats.');
  if (!Number.isInteger(button) || !stacks[button]) {
    throw new InvalidDealError(`The button must be on a seat that is dealt in, and ${button} is not one.`);
  }
}

/** Each seat as it stands once its ante is in. */
export function postAntes<Cards>(stacks: Deal['stacks'], cardsOf: (seat: number) => Cards): Draft<Cards>['players'] {
  return stacks.map((stack, seat) => {
    if (stack === null) return null;
    return { stack: stack - ANTE, put: ANTE, bet: 0, folded: false, acted: false, cards: cardsOf(seat), thrown: null };
  });
}

/**
 * Takes the antes and deals five cards each.
 * @throws {InvalidDealError}
 * @example dealHand({ button: 0, stacks: [1000, 1000, null, null, null], deck: unrankDeck(rank) })
 */
export function dealHand({ button, stacks, deck }: Deal): Hand {
  assertSeats(button, stacks);
  assertDeck(deck);
  const order = seatsAfter(button).filter((seat) => stacks[seat] !== null);
  const count = order.length;
  const players = postAntes(stacks, (seat) => {
    const first = order.indexOf(seat);
    return [0, 1, 2, 3, 4].map((round) => deck[first + round * count]);
  });
  const hand: Hand & Draft = {
    button,
    deck: deck.slice(),
    dealt: 5 * count,
    players,
    phase: 'bet1',
    toAct: button,
    price: 0,
    step: 0,
    raises: 0,
    moves: [],
    outcome: null,
  };
  passTurn(hand);
  return hand;
}

/** The deal that `hand` started from. */
export function dealOf({ button, players, deck }: Hand): Deal {
  return { button, stacks: players.map((player) => player && player.stack + player.put), deck };
}
