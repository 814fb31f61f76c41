import { assertType } from '../assert-type.ts';
import { assertWord, type Hex, keccak256 } from '../bytes.ts';
import { type Board, pathCount } from './board.ts';

const WINDOW_VALUES = 65_536;

/** How a word became a PATH ID. */
export interface Draw {
  readonly pathId: number;
  /** Windows at or above this are thrown away, so that every path has the same number below it. */
  readonly limit: number;
  /** Each 16-bit window that was read. The last is the one that counted; after every sixteen the word is rehashed. */
  readonly windows: readonly number[];
}

/**
 * Draws one of a board's paths from a random word, without bias.
 * @example drawPath('8-5', `0x000a${'0'.repeat(60)}`).pathId // 10
 */
export function drawPath(board: Board, word: Hex): Draw {
  const { rank, limit, windows } = drawRank(word, pathCount(board));
  return { pathId: rank, limit, windows };
}

/** Draws a rank below `paths`. A live round draws among the paths that remain, which are fewer than its board's. */
export function drawRank(word: Hex, paths: number): Omit<Draw, 'pathId'> & { rank: number } {
  assertType(word, 'string', 'The word');
  assertWord(word);
  const limit = WINDOW_VALUES - (WINDOW_VALUES % paths);
  const windows: number[] = [];
  for (let source = word; ; source = keccak256(source)) {
    for (let digit = 2; digit < source.length; digit += 4) {
      const value = Number.parseInt(source.slice(digit, digit + 4), 16);
      windows.push(value);
      if (value < limit) return { rank: value % paths, limit, windows };
    }
  }
}
