import { type Hex, toWord } from '../bytes.ts';
import { MalformedInputError } from '../errors.ts';

/** `abi.encode` of whole numbers and booleans, each of which takes one 32-byte word. */
export function encodeWords(...values: (bigint | number | boolean)[]): Hex {
  const words = values.map((value) => {
    if (/^(\d+|true|false)$/.test(String(value))) return toWord(BigInt(value)).slice(2);
    throw new MalformedInputError(`${value} cannot be encoded: a field must be a whole number, 0 or more.`);
  });
  return `0x${words.join('')}`;
}

/** The values of exactly `count` words, or undefined. */
export function decodeWords(data: Hex, count: number): bigint[] | undefined {
  if (typeof data !== 'string' || data.length !== 2 + 64 * count || !/^0x[0-9a-f]*$/i.test(data)) return undefined;
  return Array.from({ length: count }, (_, index) => BigInt(`0x${data.slice(2 + 64 * index, 66 + 64 * index)}`));
}
