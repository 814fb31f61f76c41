import * as v from 'valibot';

/**
 * The object stores of version 1. `account` has the account and the running total of its flows, and any banks that a restore replaced; `receipts` are keyed by
 * number and `ids` maps their ids to those numbers; `hours` has their sums by the hour; `slots` has each game's saved
 * state under its name, and `logs` its finished rounds.
 */
export const OBJECT_STORES = ['account', 'receipts', 'ids', 'hours', 'slots', 'logs'] as const;

export type ObjectStore = (typeof OBJECT_STORES)[number];
export type Key = string | number;

export interface BankTransaction {
  get(store: ObjectStore, key: Key): Promise<unknown>;
  /** The record with the highest numeric key, among those whose key is less than `below` if that is given. */
  last(store: ObjectStore, below?: number): Promise<unknown>;
  /** The records whose keys run from `first` to `last`, in order. */
  range(store: ObjectStore, first: Key, last: Key): Promise<unknown[]>;
  /** Every record, as `[key, value]`. */
  entries(store: ObjectStore): Promise<[unknown, unknown][]>;
  put(store: ObjectStore, key: Key, value: unknown): Promise<unknown>;
  delete(store: ObjectStore, key: Key): Promise<unknown>;
  clear(store: ObjectStore): Promise<unknown>;
}

/** Every record of every object store, as `[key, value]`. */
export type Contents = Record<string, [unknown, unknown][]>;

const recordsSchema = v.array(v.strictTuple([v.union([v.string(), v.number()]), v.unknown()]));
export const contentsSchema = v.object(v.entriesFromList(OBJECT_STORES, recordsSchema));

export function putContents(tx: BankTransaction, contents: Contents): Promise<unknown> {
  return Promise.all(
    OBJECT_STORES.flatMap((store) => contents[store].map(([key, value]) => tx.put(store, key as Key, value))),
  );
}

/** Where a bank is kept: IndexedDB, or memory. Transactions run one at a time, and one that throws leaves no trace. */
export interface BankDatabase {
  /** `work` may await nothing but the transaction's own methods. */
  transaction<Result>(mode: 'readonly' | 'readwrite', work: (tx: BankTransaction) => Promise<Result>): Promise<Result>;
  /** Whatever is stored, readable or not. */
  contents(): Promise<Contents>;
  erase(): Promise<void>;
  /** Aborts the transactions that are running, so that they hold up no other page. */
  abortAll(): void;
}
