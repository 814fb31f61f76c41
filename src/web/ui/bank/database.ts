/**
 * The object stores of version 1. `account` has the account and the running total of its flows; `receipts` are keyed by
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
  put(store: ObjectStore, key: Key, value: unknown): Promise<unknown>;
  delete(store: ObjectStore, key: Key): Promise<unknown>;
}

/** Every record of every object store, as `[key, value]`. */
export type Contents = Record<string, [unknown, unknown][]>;

/** Where a bank is kept: IndexedDB, or memory. Transactions run one at a time, and one that throws leaves no trace. */
export interface BankDatabase {
  /** `work` may await nothing but the transaction's own methods. */
  transaction<Result>(mode: 'readonly' | 'readwrite', work: (tx: BankTransaction) => Promise<Result>): Promise<Result>;
  /** Whatever is stored, readable or not. */
  contents(): Promise<Contents>;
  erase(): Promise<void>;
}
