import { countPaths } from './odds.ts';
import { unrankPath, walkPath } from './path.ts';
import { type Bet, listingOf } from './paytable.ts';

/** One point of a replay, as the holder of a ticket sees it. */
export interface Beat {
  /** 1 to 13. */
  readonly point: number;
  readonly scorer: 'winner' | 'loser';
  readonly winnerPoints: number;
  readonly loserPoints: number;
  /** Winner minus loser. */
  readonly lead: number;
  /** The paths that can still follow, and those of them on which the ticket wins. */
  readonly remaining: number;
  readonly winning: number;
  /** `won` or `dead` from the first beat after which all remaining paths agree. */
  readonly status: 'open' | 'won' | 'dead';
}

/**
 * A path point by point, with the live count for a ticket.
 * @example beatsOf({ board: '8-5', ticket: 'four-down' }, 10)[0] // winning 12, remaining 495
 */
export function beatsOf(bet: Bet, pathId: number): Beat[] {
  const { board, ticket } = listingOf(bet);
  const mask = unrankPath(board, pathId);
  return walkPath(mask).map((soFar, index) => {
    const { winning, remaining } = countPaths(board, ticket, soFar);
    return {
      point: index + 1,
      scorer: (mask >> index) & 1 ? 'loser' : 'winner',
      winnerPoints: soFar.winnerPoints,
      loserPoints: soFar.loserPoints,
      lead: soFar.winnerPoints - soFar.loserPoints,
      remaining,
      winning,
      status: winning === 0 ? 'dead' : winning === remaining ? 'won' : 'open',
    };
  });
}
