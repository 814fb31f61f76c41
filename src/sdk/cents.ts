import { MalformedInputError } from './errors.ts';
/** Jbits are counted in whole cents. */
export const JBIT = 100;

/** Writes cents as jbits with two decimals: 1250 is `12.50`. */
export function formatJbits(cents: number): string {
  const digits = String(Math.abs(cents)).padStart(3, '0');
  return `${cents < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Reads an amount as people type it, such as `2`, `.5`, `1,25` or the full-width `１２．５`, into cents. */
export function parseJbits(text: string): number {
  const plain = text.replace(/[０-９．，]/g, (wide) => wide.normalize('NFKC'));
  const match = /^(?=.*\d)(\d{0,12})(?:[.,。](\d{0,2}))?$/.exec(plain.trim());
  if (!match) throw new MalformedInputError('Write the amount in jbits, with at most two decimals, such as 1.50.');
  const [, whole, fraction = ''] = match;
  return Number(whole) * JBIT + Number(fraction.padEnd(2, '0'));
}
