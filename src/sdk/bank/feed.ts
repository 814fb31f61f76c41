import { sha256 } from '@noble/hashes/sha2.js';
import { type Hex, toBytes, toWord } from '../bytes.ts';

/** An index to stake on. Tick n falls at n times `tickMs` milliseconds since 1970. */
export interface IndexFeed {
  readonly name: string;
  readonly simulated: boolean;
  readonly tickMs: number;
  /** The tick's move in whole basis points, the same whenever it is asked, or `undefined` until it has arrived. */
  move(tick: number): number | undefined;
}

export const TICK_MS = 3_000;
/** The standard deviation of the built-in index's moves before rounding, in basis points. */
export const VOLATILITY = 1;

/**
 * A normal move rounded to whole basis points, from numbers in [0, 1). The sign has a draw of its own, so the walk is
 * exactly symmetric however the size rounds.
 */
export function walkStep(random: () => number, volatility: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const size = Math.round(Math.abs(normal) * volatility);
  return random() < 0.5 ? 0 - size : size;
}

/** The built-in index. Each move follows from the seed and the tick, so the walk goes on while no page is open. */
export function simulatedIndex(seed: Hex): IndexFeed {
  return {
    name: 'Weather index',
    simulated: true,
    tickMs: TICK_MS,
    move(tick) {
      const words = new DataView(sha256(toBytes(`${seed}${toWord(tick >>> 0).slice(2)}`)).buffer);
      let drawn = 0;
      return walkStep(() => words.getUint32(4 * drawn++) / 2 ** 32, VOLATILITY);
    },
  };
}

/** The last tick that has fallen by `time`. */
export function tickAt(feed: IndexFeed, time: number): number {
  return Math.floor(time / feed.tickMs);
}
