import { type FedReport, fedReport } from '../../../sdk/bank/fed.ts';
import type { Hour } from '../../../sdk/bank/hours.ts';
import { readAccount, readHours, readLastHour, readTotals } from '../../ui/bank/records.ts';
import type { VaultTransaction } from '../../ui/bank/vault.ts';
import { timeline } from './timeline.ts';

export interface Fed {
  readonly report: FedReport;
  readonly line: readonly Hour[];
}

/** The report since the bank opened, and a timeline of the last `span` hours. Older hours are not read. */
export async function readFed(tx: VaultTransaction, span: number): Promise<Fed | undefined> {
  const account = await readAccount(tx);
  if (!account) return undefined;
  const [totals, { hour: latest }] = await Promise.all([readTotals(tx), readLastHour(tx)]);
  const report = fedReport([...totals, { hour: latest, flows: {} }], account);
  const last = totals[0].hour + report.hoursOpen - 1;
  const first = last - span + 1;
  return { report, line: timeline(await readHours(tx, first), first, last) };
}
