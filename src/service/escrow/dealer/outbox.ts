import type { Hex } from '../../../sdk/bytes.ts';

const LAYOUT = `
  CREATE TABLE IF NOT EXISTS about (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, account TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS transactions (nonce INTEGER PRIMARY KEY, tableId TEXT NOT NULL, raw TEXT NOT NULL, sentAt INTEGER);
  CREATE INDEX IF NOT EXISTS by_table ON transactions (tableId, nonce);`;

const VERSION = 1;
/** Mined transactions stay for this many nonces, so that those which a reorganisation undoes are sent again. */
const KEPT = 10_000;

/** A signed transaction. `sentAt` is `null` until a node has answered for it. */
export type Signed = { nonce: number; tableId: Hex; raw: Hex; sentAt: number | null };

/** The dealer's signed transactions. The runtime lets no request out until a write is on disk. */
export class Outbox {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    this.#sql.exec(LAYOUT);
  }

  isAccount(account: string): boolean {
    const [about] = this.#sql.exec('SELECT version, account FROM about');
    if (about && about.version !== VERSION) throw new Error(`The dealer's storage has version ${about.version}.`);
    return about?.account === account;
  }

  /** Names the key and the chain that the nonces belong to. What was signed for any other is never sent. */
  setAccount(account: string): void {
    if (this.isAccount(account)) return;
    this.#sql.exec('DELETE FROM transactions');
    this.#sql.exec('INSERT OR REPLACE INTO about VALUES (1, ?, ?)', VERSION, account);
  }

  /** The transactions still to be mined, in order, given that the chain has `mined` of the account's. */
  pending(mined: number): Signed[] {
    return this.#sql.exec<Signed>('SELECT * FROM transactions WHERE nonce >= ? ORDER BY nonce', mined).toArray();
  }

  /** Whether any of the {@link pending} transactions is this table's. */
  hasPending(table: Hex, mined: number): boolean {
    return (
      this.#sql.exec('SELECT 1 FROM transactions WHERE tableId = ? AND nonce >= ?', table, mined).toArray().length > 0
    );
  }

  save({ nonce, tableId, raw, sentAt }: Signed): void {
    this.#sql.exec('INSERT OR REPLACE INTO transactions VALUES (?, ?, ?, ?)', nonce, tableId, raw, sentAt);
    this.#sql.exec('DELETE FROM transactions WHERE nonce < ?', nonce - KEPT);
  }
}
