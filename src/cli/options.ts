import { InvalidArgumentError } from 'commander';
import type { Hex } from '../sdk/bytes.ts';

/** A commander parser for a whole number from `least` to `most`. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function httpUrl(text: string): string {
  if (URL.canParse(text) && /^https?:/i.test(text)) return text;
  throw new InvalidArgumentError('It must be an address that starts with http:// or https://.');
}

/** A commander parser for so many bytes of hex, such as the 20 of an address. */
export function hexBytes(length: number): (text: string) => Hex {
  return (text) => {
    if (text.length === 2 + 2 * length && /^0x[0-9a-f]*$/i.test(text)) return text.toLowerCase() as Hex;
    throw new InvalidArgumentError(`It must be 0x and ${2 * length} hex digits.`);
  };
}
