import { formatAmount } from '../../../sdk/replay/receipt/amount.ts';

const SIGNIFICANT = 4;
const THOUSANDS = ['', 'K', 'M', 'B', 'T'];

export function grouped(digits: string | number): string {
  return String(digits).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Every digit, with commas between thousands: `1,920.5`. */
export function exactAmount(units: bigint, decimals: number): string {
  return formatAmount(units, decimals).replace(/^\d+/, grouped);
}

/** At most four digits, cut and never rounded up, behind a `~` if any were dropped: `~12.34K`. */
export function shortAmount(units: bigint, decimals: number): string {
  const [whole, fraction = ''] = formatAmount(units, decimals).split('.');
  if (units > 0n && whole === '0' && fraction.startsWith('000')) return '<0.001';
  const steps = whole.length > SIGNIFICANT ? Math.floor((whole.length - 1) / 3) : 0;
  const named = steps < THOUSANDS.length;
  const point = named ? whole.length - 3 * steps : 1;
  const kept = named ? SIGNIFICANT : 2;
  const digits = whole + fraction;
  const tail = digits.slice(point, kept).replace(/0+$/, '');
  const cut = /[1-9]/.test(digits.slice(kept)) ? '~' : '';
  return `${cut}${grouped(digits.slice(0, point))}${tail && `.${tail}`}${named ? THOUSANDS[steps] : `E${whole.length - 1}`}`;
}
