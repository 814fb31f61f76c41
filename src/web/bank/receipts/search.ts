import { type Receipt, SOURCE_NAMES } from '../../../sdk/bank/receipt.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { readReceipts } from '../../ui/bank/records.ts';
import type { BankStore } from '../../ui/bank/store.ts';

/** Each batch is a transaction of its own, so that a long search never holds up a payment. */
const BATCH = 2000;

/** A test for receipts that have every word of the query in their id, source, kind, note, amount or UTC date. */
function matcher(query: string): (receipt: Receipt) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return ({ id, source, kind, note, amount, time }) => {
    const signed = `${amount > 0 ? '+' : ''}${formatJbits(amount)}`;
    const date = new Date(time).toISOString().slice(0, 10);
    const text = [id, SOURCE_NAMES[source], kind, note, signed, date].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

export interface Search {
  readonly query?: string;
  /** Only receipts numbered above `after` and up to `upTo` are looked at. */
  readonly after?: number;
  readonly upTo: number;
  readonly limit?: number;
  readonly signal?: AbortSignal;
}

/** The newest receipts that match, newest first. */
export async function findReceipts(store: BankStore, search: Search): Promise<Receipt[]> {
  const { query = '', after = 0, upTo, limit = Infinity, signal } = search;
  const matches = matcher(query);
  const found: Receipt[] = [];
  let size = Math.min(limit, BATCH);
  for (let last = upTo; last > after && found.length < limit && !signal?.aborted; last -= size, size = BATCH) {
    const first = Math.max(after + 1, last - size + 1);
    const batch = await store.read((tx) => readReceipts(tx, first, last));
    found.push(...batch.filter(matches).reverse());
  }
  return found.slice(0, limit);
}
