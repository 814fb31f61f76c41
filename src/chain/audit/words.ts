import type { Hex } from '../../sdk/bytes.ts';
import { type Board, pathCount } from '../../sdk/replay/board.ts';
import { windowLimit } from '../../sdk/replay/draw.ts';

const WINDOWS = 16;
const TOP = 0xffff;

/** A word that starts with these windows. The rest are a value that every board accepts. */
function wordOf(...windows: number[]): Hex {
  return `0x${windows
    .map((value) => value.toString(16).padStart(4, '0'))
    .join('')
    .padEnd(4 * WINDOWS, '5a')}`;
}

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

/** One word for each rank, in order. */
export function rankWords(board: Board): Hex[] {
  return upTo(pathCount(board)).map((rank) => wordOf(rank));
}

/** The words on which a biased draw would differ, though it gets every rank's own word right. */
export function drawWords(board: Board): Hex[] {
  const paths = pathCount(board);
  const limit = windowLimit(board);
  return [
    ...upTo(limit / paths).map((run) => wordOf(run * paths + paths - 1)),
    ...upTo(TOP + 1 - limit).map((above) => wordOf(limit + above)),
    ...upTo(WINDOWS).map((before) => wordOf(...upTo(before + 1).map(() => TOP))),
  ];
}
