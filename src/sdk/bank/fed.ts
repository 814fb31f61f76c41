import { MalformedInputError } from '../errors.ts';
import type { Account } from './account.ts';
import { HOUR_MS } from './clock.ts';
import { addFlows, type Flows, type Hour, joinPeriods, NO_FLOWS, type Period } from './hours.ts';
import { SOURCES, type Source } from './receipt.ts';

/** What a bank's receipts add up to. Amounts are cents. */
export interface FedReport {
  /** The sources that have a receipt, each with its flows since the bank opened. */
  readonly sources: readonly (Flows & { readonly source: Source })[];
  readonly total: Flows;
  /** The clock hours from the first receipt to the present, both included. */
  readonly hoursOpen: number;
  /** Printed, less burned, plus transferred. */
  readonly supply: number;
  /** Where the account says that the supply is. Jbits in play count at cost until their result is known. */
  readonly held: { readonly balance: number; readonly inPlay: number; readonly reserve: number };
  /** The supply by the receipts less the supply by the account: 0 in a sound bank. */
  readonly discrepancy: number;
}

/** One hour's flows, of one source or of all. */
export function flowsIn(hour: Period, source?: Source): Flows {
  return source ? (hour.flows[source] ?? NO_FLOWS) : Object.values(hour.flows).reduce(addFlows, NO_FLOWS);
}

/** What flows add to the money supply. */
export function netFlow({ printed, burned, transferred }: Flows): number {
  return printed - burned + transferred;
}

/** The jbits staked in an hour over the supply at its end, or `null` when there was no supply. */
export function circulationOf(hour: Hour): number | null {
  return hour.supply > 0 ? flowsIn(hour).staked / hour.supply : null;
}

/**
 * Adds up all of a bank's hours, and compares the result with its account.
 *
 * @example
 * fedReport(sumHours(books.receipts), books.account).discrepancy; // 0
 */
export function fedReport(hours: readonly Period[], account: Account): FedReport {
  if (hours.length === 0) throw new MalformedInputError('A Fed report needs the hours of all of the bank’s receipts.');
  const all = joinPeriods(hours);
  const sources = SOURCES.filter((source) => source in all.flows).map((source) => ({
    source,
    ...flowsIn(all, source),
  }));
  const total = sources.reduce(addFlows, NO_FLOWS);
  const held = { balance: account.balance, inPlay: 0, reserve: 0 };
  for (const { source, cost } of account.pockets) held[source === 'reserve' ? 'reserve' : 'inPlay'] += cost;
  const supply = netFlow(total);
  const lastHour = Math.max(hours[hours.length - 1].hour, Math.floor(account.clock.seen / HOUR_MS));
  const discrepancy = supply - held.balance - held.inPlay - held.reserve;
  return { sources, total, hoursOpen: lastHour - hours[0].hour + 1, supply, held, discrepancy };
}
