import type { Hex } from '../../sdk/bytes.ts';
import type { Random } from './probe.ts';

const WINDOWS = 16;
const TOP = 0xffff;

/** A word that starts with these windows. The rest are a value that every draw accepts. */
export function wordOf(...windows: number[]): Hex {
  return `0x${windows
    .map((value) => value.toString(16).padStart(4, '0'))
    .join('')
    .padEnd(4 * WINDOWS, '5a')}`;
}

export const upTo = (length: number) => Array.from({ length }, (_, index) => index);

/** A draw among `paths` must pass over the windows from this one up. */
const limitFor = (paths: number) => TOP + 1 - ((TOP + 1) % paths);

/** The words on which a biased draw would differ, though it gets every rank's own word right. */
export function drawWords(paths: number): Hex[] {
  const limit = limitFor(paths);
  return [
    ...upTo(limit / paths).map((run) => wordOf(run * paths + paths - 1)),
    ...upTo(TOP + 1 - limit).map((above) => wordOf(limit + above)),
    ...upTo(WINDOWS).map((before) => wordOf(...upTo(before + 1).map(() => TOP))),
  ];
}

/** A word that starts with these windows, and is random after them. */
export function wordStarting(random: Random, ...windows: number[]): Hex {
  return wordOf(...windows, ...upTo(WINDOWS - windows.length).map(() => random.below(TOP + 1)));
}

/** One of the many words that draw `rank` among `paths`. Up to two windows that must be passed over come first. */
export function randomWordFor(random: Random, rank: number, paths: number): Hex {
  const limit = limitFor(paths);
  const passedOver = upTo(limit > TOP ? 0 : random.below(3)).map(() => limit + random.below(TOP + 1 - limit));
  return wordStarting(random, ...passedOver, rank + paths * random.below(limit / paths));
}
