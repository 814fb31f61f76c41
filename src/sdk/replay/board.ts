import { assertType } from '../assert-type.ts';
import { binomial } from '../rank/combination.ts';
import { UnknownBoardError } from './errors.ts';

/** Points in a game. */
export const POINTS = 13;

/** The final scores that can be bet on, closest game first. */
export const BOARDS = ['7-6', '8-5', '9-4', '10-3', '11-2'] as const;

/** A final score, with the winner's points first. */
export type Board = (typeof BOARDS)[number];

/** Reads a board as people type it: any dash, with or without spaces. */
export function parseBoard(text: string): Board {
  assertType(text, 'string', 'A board');
  return BOARDS[indexOfBoard(text.trim().replace(/\s*[-\u2010-\u2015\u2212]\s*/, '-'))];
}

function indexOfBoard(name: string): number {
  const index = BOARDS.indexOf(name as Board);
  if (index < 0) throw new UnknownBoardError(`"${name}" is not a board. The boards are ${BOARDS.join(', ')}.`);
  return index;
}

export function loserPoints(board: Board): number {
  return 6 - indexOfBoard(board);
}

/** How many equally likely paths end in this score. */
export function pathCount(board: Board): number {
  return binomial(POINTS, loserPoints(board));
}
