/** Jbits are counted in whole cents. */
export const JBIT = 100;

/** Writes cents as jbits with two decimals: 1250 is `12.50`. */
export function formatJbits(cents: number): string {
  const digits = String(Math.abs(cents)).padStart(3, '0');
  return `${cents < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}
