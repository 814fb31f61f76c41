import { loserPoints, POINTS } from '../../../sdk/replay/board.ts';
import { countPaths, type Progress } from '../../../sdk/replay/odds.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';

/** One possible point: from `lead` after `point` points, to `next`. */
export interface Step {
  readonly point: number;
  readonly lead: number;
  readonly next: number;
  /** How many of the paths that take this step win the ticket. */
  winning: number;
}

function advance(soFar: Progress, loserScores: boolean): Progress {
  const winnerPoints = soFar.winnerPoints + Number(!loserScores);
  const loser = soFar.loserPoints + Number(loserScores);
  return {
    winnerPoints,
    loserPoints: loser,
    maxDeficit: Math.max(soFar.maxDeficit, loser - winnerPoints),
    struckFirst: winnerPoints + loser === 1 ? loserScores : soFar.struckFirst,
  };
}

/** Every step that can still be taken from a position, with the winning paths that run through it. */
export function stepsFrom({ board, ticket }: Bet, start: Progress): Step[] {
  const losers = loserPoints(board);
  const steps = new Map<number, Step>();
  let positions = new Map([[0, { soFar: start, ways: 1 }]]);
  for (let point = start.winnerPoints + start.loserPoints; point < POINTS; point++) {
    const reached: typeof positions = new Map();
    for (const { soFar, ways } of positions.values()) {
      for (const after of [advance(soFar, false), advance(soFar, true)]) {
        if (after.loserPoints > losers || after.winnerPoints > POINTS - losers) continue;
        const lead = soFar.winnerPoints - soFar.loserPoints;
        const next = after.winnerPoints - after.loserPoints;
        const stepKey = (point * POINTS + soFar.loserPoints) * POINTS + after.loserPoints;
        const step = steps.get(stepKey) ?? { point, lead, next, winning: 0 };
        step.winning += ways * countPaths(board, ticket, after).winning;
        steps.set(stepKey, step);
        const position = (after.loserPoints * POINTS + after.maxDeficit) * 2 + Number(after.struckFirst);
        reached.set(position, { soFar: after, ways: ways + (reached.get(position)?.ways ?? 0) });
      }
    }
    positions = reached;
  }
  return [...steps.values()];
}

/**
 * Both ends of the next point, if either would decide the ticket. It must not depend on which way the point
 * falls: a mark that came only before the deciding point would give that point away.
 */
export function decidingFork({ board, ticket }: Bet, soFar: Progress): { lead: number; alive: boolean }[] {
  const isOpen = (progress: Progress) => {
    const { winning, remaining } = countPaths(board, ticket, progress);
    return winning > 0 && winning < remaining;
  };
  const ends = [advance(soFar, false), advance(soFar, true)];
  if (!isOpen(soFar) || ends.every(isOpen)) return [];
  return ends.map((end) => ({
    lead: end.winnerPoints - end.loserPoints,
    alive: countPaths(board, ticket, end).winning > 0,
  }));
}
