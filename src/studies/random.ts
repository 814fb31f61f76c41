import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number;
  bigBelow(bound: bigint): bigint;
  /** A number in [0, 1). */
  fraction(): number;
}

/** Repeatable random numbers. The seed is hashed with the stream's name, so near seeds and streams are unrelated. */
export function seededRandom(seed: number, stream = ''): Random {
  const hash = new DataView(sha256(utf8ToBytes(`${seed}:${stream}`)).buffer);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => hash.getInt32(offset)));
  return {
    below: (bound) => uniformInt(generator, 0, bound - 1),
    bigBelow: (bound) => uniformBigInt(generator, 0n, bound - 1n),
    fraction: () => uniformFloat64(generator),
  };
}
