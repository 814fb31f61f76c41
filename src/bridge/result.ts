import { POINTS } from '../sdk/replay/board.ts';
import type { LiveRound, Stretch } from '../sdk/replay/live.ts';
import { rankPath } from '../sdk/replay/path.ts';
import type { Bet } from '../sdk/replay/paytable.ts';
import { makeReceiptLink } from '../sdk/replay/receipt/link.ts';
import { makeLiveReceipt, makeReceipt, type Receipt } from '../sdk/replay/receipt/receipt.ts';
import type { Outcome } from '../sdk/replay/settle.ts';
import { type FinishedRound, positionOf, type RoundBase } from './round.ts';

/** How a round ended, as the contract stored it. A refund has a state only if it was played past a break. */
export type Result = { readonly payout: bigint } & (
  | { readonly ending: 'menu'; readonly outcome: Outcome }
  | { readonly ending: 'played-out' | 'cashed-out' | 'forfeited'; readonly state: LiveRound }
  | { readonly ending: 'refunded'; readonly state: LiveRound | null }
);

/** A result that words were drawn for, and that a receipt can therefore show. */
export type DrawnResult = Exclude<Result, { ending: 'refunded' }>;

/** The result of a live round that the game itself settles: at its last point, or by a cash-out before that. */
export function liveResult(state: LiveRound): DrawnResult {
  return { ending: state.played === POINTS ? 'played-out' : 'cashed-out', state, payout: state.value };
}

export function finishedRound(base: RoundBase, result: Result): FinishedRound {
  const paid = { ...base, payout: result.payout };
  switch (result.ending) {
    case 'menu': {
      const { pathId, mask, won } = result.outcome;
      return { ...paid, status: 'settled', pathId, mask, won };
    }
    case 'played-out': {
      const { mask, winning } = result.state;
      return { ...paid, status: 'settled', pathId: rankPath(base.bet.board, mask), mask, won: winning > 0 };
    }
    case 'refunded':
      return { ...paid, status: 'refunded', position: result.state && positionOf(result.state) };
    default:
      return { ...paid, status: result.ending, position: positionOf(result.state) };
  }
}

interface ReceiptFacts extends Pick<Receipt, 'token' | 'source'> {
  readonly wager: bigint;
  readonly draws: readonly Stretch[];
}

/** The link to a version 1 receipt for a menu round, and to a version 2 receipt for any other. */
export function receiptLinkOf(result: DrawnResult, facts: ReceiptFacts): string {
  const { payout } = result;
  if (result.ending !== 'menu') {
    return makeReceiptLink(makeLiveReceipt({ ...result.state, ...facts, ending: result.ending, payout }));
  }
  const bet: Bet = result.outcome;
  return makeReceiptLink(makeReceipt({ ...result.outcome, ...facts, bet, word: facts.draws[0].word, payout }));
}
