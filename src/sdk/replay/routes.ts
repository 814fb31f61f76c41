import { type Board, POINTS } from './board.ts';
import { assertPlayed, type CustomBet, NO_POINTS, type PointsPlayed, pathsMissing } from './counting.ts';
import { toCustomBet } from './marks.ts';
import type { AnyBet } from './paytable.ts';
import { cellsAlong, type Score, scoreAt, setOf } from './scores.ts';

/** Where a ticket's winning paths run. Each score and each step comes with the number of them that take it. */
export interface Routes {
  readonly scores: ReadonlyMap<Score, number>;
  readonly steps: readonly { readonly from: Score; readonly to: Score; readonly count: number }[];
}

/**
 * The scores and steps that lie on a winning path, in the order of play, from the present score to the final one.
 * @param soFar The points played, such as a live round. The default is none.
 * @example winningRoutes({ board: '8-5', ticket: 'four-down' }).scores.get('0-4') // 9, of the 13 winning paths
 */
export function winningRoutes(bet: AnyBet, soFar: PointsPlayed = NO_POINTS): Routes {
  const custom = toCustomBet(bet);
  assertPlayed(custom.board, soFar);
  const winsVia = countRoutes(custom, soFar);
  const scores = new Map<Score, number>();
  const steps: Routes['steps'][number][] = [];
  for (let cell = 0; cell < 8 * (POINTS + 1); cell++) {
    const wins = winsVia(cell);
    if (wins === 0) continue;
    scores.set(scoreAt(cell), wins);
    for (const next of cell < 8 * POINTS ? [cell + 8, cell + 9] : []) {
      const count = winsVia(cell, next);
      if (count > 0) steps.push({ from: scoreAt(cell), to: scoreAt(next), count });
    }
  }
  return { scores, steps };
}

/**
 * Counts a ticket once, and then tells at no further cost how many winning paths pass through a cell, or take the step
 * from it to the cell `to`. The ticket and the points played must lie on its board.
 */
export function countRoutes({ board, touch, avoid }: CustomBet, { played, mask } = NO_POINTS) {
  const cells = cellsAlong(mask, played);
  const passed = setOf(cells);
  const isAlive = (passed & avoid) === 0n;
  const needsTouch = isAlive && touch !== 0n && (passed & touch) === 0n;
  const clear = countBothWays(board, avoid, cells[played], Number(isAlive));
  const untouched = countBothWays(board, avoid | touch, cells[played], Number(needsTouch));
  return (from: number, to = from) =>
    clear.arriving[from] * clear.leaving[to] - untouched.arriving[from] * untouched.leaving[to];
}

/** For each cell, the paths that miss `struck` on their way to it from `start`, and on their way from it to the end. */
function countBothWays(board: Board, struck: bigint, start: number, pathsAtStart: number) {
  const leaving = pathsMissing(board, struck);
  const arriving = leaving.map(() => 0);
  arriving[start] = pathsAtStart;
  for (let cell = start; cell < 8 * POINTS; cell++) {
    for (const next of [cell + 8, cell + 9]) {
      if (leaving[next] > 0) arriving[next] += arriving[cell];
    }
  }
  return { arriving, leaving };
}
