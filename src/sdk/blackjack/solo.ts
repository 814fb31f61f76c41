import * as v from 'valibot';
import type { Move } from '../bank/move.ts';
import { RuleError } from '../errors.ts';
import type { RevealedDeck } from '../table/deal.ts';
import type { Action } from './action.ts';
import { type Dealer, type DealerStep, dealerSchema, dealNext, takeAction } from './dealer.ts';
import type { LogEntry } from './log.ts';
import type { Payment } from './round.ts';
import { addToTally, NO_TALLY, tallySchema } from './tally.ts';

export const soloSchema = v.object({ dealer: v.nullable(dealerSchema), tally: tallySchema });

/** One person's game against the house, as it is stored with their bank. */
export type Solo = v.InferOutput<typeof soloSchema>;

export const NEW_SOLO: Solo = { dealer: null, tally: NO_TALLY };

/** The next state, with the movements of the bank and the log entries that must be stored with it. */
interface SoloChange {
  readonly state: Solo;
  readonly moves: Move[];
  readonly log: readonly LogEntry[];
}

/** A deal or an action answers a state that has passed. */
export class StalePlayError extends RuleError {
  override name = 'StalePlayError';
}

/** Names the decision that the game waits for. A deal or an action quotes it, so that none is made twice. */
export function positionOf({ dealer }: Solo): string {
  return dealer === null ? 'new' : `${dealer.deal.round}:${dealer.deal.actions.length}`;
}

function assertPosition(solo: Solo, at: string): void {
  if (at !== positionOf(solo)) throw new StalePlayError('The table had already moved on, so that was not played.');
}

export function dealSolo(
  solo: Solo,
  at: string,
  stakes: number[],
  time: number,
  takeDeck: () => RevealedDeck,
): SoloChange {
  assertPosition(solo, at);
  const round = (solo.dealer?.deal.round ?? 0) + 1;
  const players = stakes.map(() => ({ name: 'You', sitting: 1 }));
  return changeOf(solo, dealNext(solo.dealer, { round, time, players, stakes }, takeDeck));
}

export function actSolo(solo: Solo, at: string, action: Action, balance: number): SoloChange {
  assertPosition(solo, at);
  return changeOf(solo, takeAction(solo.dealer as Dealer, action, balance));
}

function changeOf(solo: Solo, step: DealerStep): SoloChange {
  const { dealer, round } = step;
  const tally = round.stakes.reduce((sum, _, spot) => addToTally(sum, round, spot), solo.tally);
  return { state: { dealer, tally }, moves: movesOf(step), log: step.log };
}

/** Stakes lie in one pocket until the round ends, and a call in one of its own, so that each is booked net. */
function movesOf({ dealer, round, payments }: DealerStep): Move[] {
  const total = (...reasons: Payment['reason'][]) =>
    payments.reduce((sum, { reason, amount }) => (reasons.includes(reason) ? sum + Math.abs(amount) : sum), 0);
  const { actions } = dealer.deal;
  const pocket = `blackjack:${dealer.deck.saltHash.slice(2, 14)}:${dealer.deal.round}`;
  const id = `${pocket}:${actions.length}`;
  const note = `Round ${dealer.deal.round}: ${actions.at(-1) ?? 'stake'}`;
  const play = { source: 'blackjack', pocket, note } as const;
  const information = { source: 'blackjack-information', note } as const;

  const moves: Move[] = [];
  const [staked, bought, called] = [total('stake', 'double', 'split'), total('odds', 'peek'), total('call')];
  if (staked > 0) moves.push({ ...play, type: 'stake', id, amount: staked });
  if (bought > 0) moves.push({ ...information, type: 'pay', id, amount: -bought });
  if (called > 0) {
    moves.push({ ...information, type: 'stake', id, pocket: id, amount: called });
    moves.push({ ...information, type: 'settle', id: `${id}:result`, pocket: id, amount: total('right call') });
  }
  if (round.turn === null) {
    const result = `Round ${dealer.deal.round}: result`;
    moves.push({ ...play, type: 'settle', id: `${pocket}:result`, amount: total('return'), note: result });
  }
  return moves;
}
