import { type FedReport, fedReport } from '../../../sdk/bank/fed.ts';
import type { Hour } from '../../../sdk/bank/hours.ts';
import type { BankTransaction } from '../../ui/bank/database.ts';
import { readAccount, readHours, readLastHour, readTotals } from '../../ui/bank/records.ts';

export interface Fed {
  readonly report: FedReport;
  readonly line: readonly Hour[];
}

/** The report since the bank opened, and a timeline of the last `span` hours. Older hours are not read. */
export async function readFed(tx: BankTransaction, span: number): Promise<Fed | undefined> {
  const account = await readAccount(tx);
  if (!account) return undefined;
  const [totals, { hour: latest }] = await Promise.all([readTotals(tx), readLastHour(tx)]);
  const report = fedReport([...totals, { hour: latest, flows: {} }], account);
  const last = totals[0].hour + report.hoursOpen - 1;
  const first = last - span + 1;
  return { report, line: timeline(await readHours(tx, first), first, last) };
}

/**
 * The hours from `first` to `last` that a chart needs. An hour without receipts is not stored; here each quiet stretch
 * is marked by its first and last hours, with no flows and an unchanged supply.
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
