import { InvalidArgumentError } from 'commander';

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

export function contractAddress(text: string): `0x${string}` {
  if (/^0x[0-9a-f]{40}$/i.test(text)) return `0x${text.slice(2).toLowerCase()}`;
  throw new InvalidArgumentError('It must be 0x and 40 hex digits.');
}
