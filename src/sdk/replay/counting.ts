import { assertType } from '../assert-type.ts';
import { binomial } from '../rank/combination.ts';
import { type Board, loserPoints, POINTS } from './board.ts';
import { ScoreOffBoardError, UnknownPathError } from './errors.ts';
import { boardScores, cellsAlong } from './scores.ts';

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
  // Four numbers of four columns each are much quicker to read than one bigint.
  const parts = [0n, 32n, 64n, 96n].map((shift) => Number(BigInt.asUintN(32, struck >> shift)));
  for (let played = POINTS - 1; played >= 0; played--) {
    const column = parts[played >> 2] >> (8 * (played & 3));
    for (let lost = 0; lost <= loser; lost++) {
      const cell = 8 * played + lost;
      if (((column >> lost) & 1) === 0) paths[cell] = paths[cell + 8] + paths[cell + 9];
    }
  }
  return paths;
}

/** The ticket wins on `winning` of the `remaining` paths that agree with the points played. */
interface Counts {
  readonly winning: number;
  readonly remaining: number;
}

/**
 * The counts before the first point and after each point played. The winning paths are those that miss `avoid`, less
 * those that miss `touch` as well. The ticket must lie on its board.
 */
export function countEachPoint({ board, touch, avoid }: CustomBet, { played, mask }: PointsPlayed): Counts[] {
  const loser = loserPoints(board);
  const clear = pathsMissing(board, avoid);
  let isAlive = true;
  let needsTouch = touch !== 0n;
  const untouched = needsTouch ? pathsMissing(board, avoid | touch) : clear;
  return cellsAlong(mask, played).map((cell, point) => {
    // Once a game has reached a cell from which no path misses a set, it cannot miss that set whatever follows.
    isAlive &&= clear[cell] > 0;
    needsTouch &&= untouched[cell] > 0;
    const winning = isAlive ? clear[cell] - (needsTouch ? untouched[cell] : 0) : 0;
    return { winning, remaining: binomial(POINTS - point, loser - (cell & 7)) };
  });
}

export function countWins(bet: CustomBet, soFar = NO_POINTS): Counts {
  return countEachPoint(bet, soFar)[soFar.played];
}
