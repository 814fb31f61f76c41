/**
 * The stored form, version 1. `account` has the account and the running total of its flows; `receipts` are keyed by
 * number and `ids` maps their ids to those numbers; `hours` has their sums by the hour; `slots` has each game's saved
 * state under its name, and `logs` its finished rounds.
 */
export const SHELVES = ['account', 'receipts', 'ids', 'hours', 'slots', 'logs'] as const;

export type Shelf = (typeof SHELVES)[number];
export type Key = string | number;

export interface VaultTransaction {
  get(shelf: Shelf, key: Key): Promise<unknown>;
  /** The record with the highest number for a key, or the highest that is less than `below`. */
  last(shelf: Shelf, below?: number): Promise<unknown>;
  /** The records whose keys run from `first` to `last`, in order. */
  range(shelf: Shelf, first: Key, last: Key): Promise<unknown[]>;
  put(shelf: Shelf, key: Key, value: unknown): Promise<unknown>;
  delete(shelf: Shelf, key: Key): Promise<unknown>;
}

/** Every record of every shelf, as `[key, value]`. */
export type Contents = Record<string, [unknown, unknown][]>;

/** Where a bank is kept. Transactions run one at a time, and one that throws leaves no trace. */
export interface Vault {
  /** `work` may await nothing but the transaction's own methods. */
  transaction<Result>(mode: 'readonly' | 'readwrite', work: (tx: VaultTransaction) => Promise<Result>): Promise<Result>;
  /** Whatever is stored, readable or not. */
  contents(): Promise<Contents>;
  erase(): Promise<void>;
}
