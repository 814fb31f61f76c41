import { assertType } from '../assert-type.ts';
import { binomial } from '../rank/combination.ts';
import { type Board, loserPoints, POINTS } from './board.ts';
import { ScoreOffBoardError, UnknownPathError } from './errors.ts';
import { boardScores, cellsAlong, setOf } from './scores.ts';

/**
 * A ticket that the player has drawn, as the facet takes it: two sets of scores. It wins on a path that passes through
 * no score of `avoid` and, unless `touch` is empty, through at least one of `touch`. `customBet` makes one from marks.
 */
export interface CustomBet {
  readonly board: Board;
  readonly touch: bigint;
  readonly avoid: bigint;
}

/** The start of a path. Bit i of `mask` is set when the loser scored point i + 1. */
export interface PointsPlayed {
  readonly played: number;
  readonly mask: number;
}

export const NO_POINTS: PointsPlayed = { played: 0, mask: 0 };

/** Some game that ends with this score starts with these points. */
export function isOnBoard(board: Board, { played, mask }: PointsPlayed): boolean {
  const fits =
    [played, mask].every(Number.isInteger) && played >= 0 && played <= POINTS && mask >= 0 && mask < 2 ** played;
  if (!fits) return false;
  const lost = mask.toString(2).replaceAll('0', '').length;
  return lost <= loserPoints(board) && played - lost <= POINTS - loserPoints(board);
}

export function assertPlayed(board: Board, soFar: PointsPlayed): void {
  assertType(soFar, 'object', 'The points played');
  if (isOnBoard(board, soFar)) return;
  throw new UnknownPathError(`Mask ${soFar.mask} after ${soFar.played} points starts no game that ends ${board}.`);
}

export function assertOnBoard({ board, touch, avoid }: CustomBet): void {
  const scores = boardScores(board);
  assertType(touch, 'bigint', 'touch');
  assertType(avoid, 'bigint', 'avoid');
  const offBoard = (touch | avoid) & ~scores;
  if (offBoard === 0n) return;
  const bit = (offBoard & -offBoard).toString(2).length - 1;
  throw new ScoreOffBoardError(`The ticket sets bit ${bit}, which is no score between 0-0 and ${board}.`);
}

/**
 * For each cell, the paths from there to the final score that miss `struck`, the cell itself included.
 * This is Pascal's triangle, filled from the end, with some cells struck out.
 */
export function pathsMissing(board: Board, struck: bigint): number[] {
  const loser = loserPoints(board);
  const paths = new Array<number>(8 * (POINTS + 1)).fill(0);
  paths[8 * POINTS + loser] = 1;
  for (let played = POINTS - 1; played >= 0; played--) {
    const column = Number((struck >> BigInt(8 * played)) & 0xffn);
    for (let lost = 0; lost <= loser; lost++) {
      const cell = 8 * played + lost;
      if (((column >> lost) & 1) === 0) paths[cell] = paths[cell + 8] + paths[cell + 9];
    }
  }
  return paths;
}

/**
 * How many paths agree with the points played, and on how many of them the ticket wins: those that miss `avoid`, less
 * those that miss `touch` as well. The ticket must lie on its board.
 */
export function countWins(
  { board, touch, avoid }: CustomBet,
  { played, mask } = NO_POINTS,
): { winning: number; remaining: number } {
  const cells = cellsAlong(mask, played);
  const passed = setOf(cells);
  const here = cells[played];
  const remaining = binomial(POINTS - played, loserPoints(board) - (here & 7));
  if (passed & avoid) return { winning: 0, remaining };
  const needsTouch = touch !== 0n && (passed & touch) === 0n;
  const untouched = needsTouch ? pathsMissing(board, avoid | touch)[here] : 0;
  return { winning: pathsMissing(board, avoid)[here] - untouched, remaining };
}
