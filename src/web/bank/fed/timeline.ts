import type { Hour } from '../../../sdk/bank/hours.ts';

/**
 * The hours from `first` to `last` that a chart needs. An hour without receipts is not stored; here each quiet stretch
 * is marked by its first and last hours, with no flows and the supply that stood.
 */
export function timeline(hours: readonly Hour[], first: number, last: number): Hour[] {
  const line: Hour[] = [];
  hours.forEach((hour, index) => {
    if (hour.hour >= first) line.push(hour);
    const from = Math.max(hour.hour + 1, first);
    const to = (hours[index + 1]?.hour ?? last + 1) - 1;
    if (from <= to) for (const quiet of new Set([from, to])) line.push({ ...hour, hour: quiet, flows: {} });
  });
  return line;
}
