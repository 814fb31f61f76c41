import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { MalformedInputError } from './errors.ts';

/** Bytes written as `0x` and two hex digits each. */
export type Hex = `0x${string}`;

export function toHex(bytes: Uint8Array): Hex {
  return `0x${bytesToHex(bytes)}`;
}

export function toBytes(hex: Hex): Uint8Array {
  if (!/^0x([0-9a-f]{2})*$/i.test(hex)) throw new MalformedInputError('Bytes must be 0x and pairs of hex digits.');
  return hexToBytes(hex.slice(2));
}

/** A number below 2^256 as 32 big-endian bytes. */
export function toWord(value: bigint | number): Hex {
  return `0x${value.toString(16).padStart(64, '0')}`;
}

export function assertWord(word: Hex, what = 'word'): void {
  if (!/^0x[0-9a-f]{64}$/i.test(word)) throw new MalformedInputError(`The ${what} must be 0x and 64 hex digits.`);
}

/** keccak256 of the parts joined end to end. */
export function keccak256(...parts: Hex[]): Hex {
  return toHex(keccak_256(concatBytes(...parts.map(toBytes))));
}
