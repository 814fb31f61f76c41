import { type Hex, keccak256, toWord } from '../../bytes.ts';

/** A reel is the demo's source of random words. It shows this hash of its seed for as long as the seed is secret. */
export function reelHash(seed: Hex): Hex {
  return keccak256(seed);
}

/**
 * A word of a reel's round, counted from 1: keccak256 of the seed and the round's number as 32 bytes.
 * After a break in a live round, the number of breaks so far is hashed too, as 32 more bytes.
 */
export function reelWord(seed: Hex, round: number, breaks = 0): Hex {
  return breaks === 0 ? keccak256(seed, toWord(round)) : keccak256(seed, toWord(round), toWord(breaks));
}
