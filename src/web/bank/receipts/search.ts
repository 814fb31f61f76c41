import type { Receipt } from '../../../sdk/bank/receipt.ts';
import { readReceipts } from '../../ui/bank/records.ts';
import type { BankStore } from '../../ui/bank/store.ts';
import { matcher } from './match.ts';

/** Each batch is a transaction of its own, so that a long search never holds up a payment. */
const BATCH = 2000;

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
