import type { PokerEntry } from './log.ts';
import { addRiemannProblem } from './seating/changes.ts';
import { humanAt, riemannSeatOf } from './seating/state.ts';
import { SOLO_HOUSE } from './seats.ts';
import { handOf, type PokerState, seatingOf } from './table-state.ts';
import { type HandView, viewFor } from './view.ts';

/** The moves that are made between hands. */
export type TableMove = 'add-riemann' | 'remove-riemann';

/** A seat's chips and tally, in cents. During a hand they stay as they were before it. */
export interface ChipsView {
  readonly riemann: boolean;
  readonly stack: number;
  readonly held: number;
  readonly abits: number;
  /** Against other humans since sitting down; in solo play, against the house. */
  readonly net: number;
  readonly handsWon: number;
}

export interface PokerView {
  readonly mode: PokerState['mode'];
  readonly seats: readonly (ChipsView | null)[];
  /** The button of the running hand, or of the last one. */
  readonly button: number | null;
  /** `null` between hands. */
  readonly hand: HandView | null;
  /** In solo play, the last hand that was finished. A socket gets it once as an `entry`, rather than in every view. */
  readonly last: PokerEntry | null;
  /** What the viewer may do between hands. During one, it is what they could do were it over. */
  readonly moves: readonly TableMove[];
}

/** Riemann's seat. As the house it plays for jbits, so there the rules of poker take it for a human. */
export function riemannOf(state: PokerState): number | null {
  return state.mode === 'solo' ? SOLO_HOUSE : riemannSeatOf(seatingOf(state));
}

function tableMoves(state: PokerState, seat: number | null): TableMove[] {
  if (seat === null || state.mode === 'solo') return [];
  if (riemannOf(state) !== null) return ['remove-riemann'];
  if (!state.seats.includes(null)) return [];
  return addRiemannProblem(false, humanAt(seatingOf(state), seat).stack) ? [] : ['add-riemann'];
}

export function viewPoker(state: PokerState, seat: number | null): PokerView {
  const hand = handOf(state);
  const house = riemannOf(state);
  const seats = state.seats.map((one, index): ChipsView | null => {
    if (one === null || (one.kind === 'human' && one.leaving)) return null;
    const { held, abits, net } = one.kind === 'human' ? one : { held: 0, abits: 0, net: 0 };
    return { riemann: index === house, stack: one.stack, held, abits, net, handsWon: one.handsWon };
  });
  return {
    mode: state.mode,
    seats,
    button: state.button,
    hand: hand && viewFor(hand, seat),
    last: state.last,
    moves: tableMoves(state, seat),
  };
}
