import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export type Random = ReturnType<typeof seededRandom>;

/** Repeatable random numbers. The seed is hashed with the stream's name, so near seeds and streams are unrelated. */
export function seededRandom(seed: number, stream = '') {
  const hash = new DataView(sha256(utf8ToBytes(`${seed}:${stream}`)).buffer);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => hash.getInt32(offset)));
  return {
    /** A whole number from 0 to `bound - 1`. */
    below: (bound: number) => uniformInt(generator, 0, bound - 1),
    bigBelow: (bound: bigint) => uniformBigInt(generator, 0n, bound - 1n),
    /** A number in [0, 1). */
    fraction: () => uniformFloat64(generator),
  };
}
