import { POINTS } from './board.ts';
import { assertPlayed, countEachPoint, type PointsPlayed } from './counting.ts';
import { toCustomBet } from './marks.ts';
import { unrankPath, walkPath } from './path.ts';
import { type AnyBet, oddsOf } from './paytable.ts';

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
export function beatsOf(bet: AnyBet, pathId: number): Beat[] {
  oddsOf(bet);
  return beatsSoFar(bet, { played: POINTS, mask: unrankPath(bet.board, pathId) });
}

/**
 * The beats of the points played so far, for a game that has not ended or was cashed out.
 * @example beatsSoFar(round.bet, round).at(-1) // the last point before the break
 */
export function beatsSoFar(bet: AnyBet, soFar: PointsPlayed): Beat[] {
  const custom = toCustomBet(bet);
  assertPlayed(custom.board, soFar);
  const { played, mask } = soFar;
  const counts = countEachPoint(custom, soFar);
  return walkPath(mask)
    .slice(0, played)
    .map(({ winnerPoints, loserPoints }, index) => {
      const { winning, remaining } = counts[index + 1];
      return {
        point: index + 1,
        scorer: (mask >> index) & 1 ? 'loser' : 'winner',
        winnerPoints,
        loserPoints,
        lead: winnerPoints - loserPoints,
        remaining,
        winning,
        status: winning === 0 ? 'dead' : winning === remaining ? 'won' : 'open',
      };
    });
}
