import { type Hex, keccak256, toWord } from '../../bytes.ts';

/** A reel is the demo's source of random words. It shows this hash of its seed for as long as the seed is secret. */
export function reelHash(seed: Hex): Hex {
  return keccak256(seed);
}

/** The word of a reel's round, counted from 1: keccak256 of the seed and the number as 32 bytes. */
export function reelWord(seed: Hex, round: number): Hex {
  return keccak256(seed, toWord(round));
}
