import type { Hex } from '../bytes.ts';
import { POINTS } from './board.ts';
import { drawPath } from './draw.ts';
import { countPaths } from './odds.ts';
import { unrankPath, walkPath } from './path.ts';
import { type Bet, listingOf, payoutOf } from './paytable.ts';

/** What the facet stores for a settled round. */
export interface Outcome extends Bet {
  readonly pathId: number;
  readonly mask: number;
  readonly maxDeficit: number;
  readonly struckFirst: boolean;
  readonly won: boolean;
}

/** How a round ended, and what it pays. */
export interface Settlement extends Outcome {
  /** Stake included; 0 on a loss. */
  readonly payout: bigint;
}

/** How a bet fares on one path. */
export function outcomeOf(bet: Bet, pathId: number): Outcome {
  const { board, ticket } = listingOf(bet);
  const mask = unrankPath(board, pathId);
  const end = walkPath(mask)[POINTS - 1];
  const won = countPaths(board, ticket, end).winning === 1;
  return { board, ticket, pathId, mask, maxDeficit: end.maxDeficit, struckFirst: end.struckFirst, won };
}

/**
 * Settles a round exactly as the facet does.
 * @example settle({ board: '8-5', ticket: 'four-down' }, 20n, `0x${'0'.repeat(64)}`).payout // 1920n
 */
export function settle(bet: Bet, wager: bigint, word: Hex): Settlement {
  const prize = payoutOf(bet, wager);
  const outcome = outcomeOf(bet, drawPath(bet.board, word).pathId);
  return { ...outcome, payout: outcome.won ? prize : 0n };
}
