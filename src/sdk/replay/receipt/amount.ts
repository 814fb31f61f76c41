/** Writes base units exactly, with no grouping and no trailing zeros: 1500000 at 6 decimals is `1.5`. */
export function formatAmount(units: bigint, decimals: number): string {
  const digits = String(units).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return digits.slice(0, point) + (fraction && `.${fraction}`);
}
