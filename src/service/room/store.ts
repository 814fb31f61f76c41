import { makeLog } from '../../protocol/messages.ts';
import type { Answer } from '../../protocol/server-messages.ts';
import type { TableMachine } from '../../sdk/table/machine.ts';
import type { CashOut, Table } from '../../sdk/table/state.ts';

// A change to this layout needs a new `version` of the table's state.
const LAYOUT = `
  CREATE TABLE state (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE answers (key TEXT, id TEXT, terms TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (key, id)) WITHOUT ROWID;
  CREATE TABLE cash_outs (key TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE log (position INTEGER PRIMARY KEY, json TEXT NOT NULL);`;

const LOG_PAGE = 100;

/** A table as it was stored, not yet parsed. These fields say which schema reads it. */
export interface StoredTable {
  readonly game?: unknown;
  readonly play?: { readonly mode?: unknown };
}

/** An answer, with the command that it answered, so that an id used again on other terms can be told from a repeat. */
export interface AnswerRecord {
  readonly key: string;
  readonly terms: string;
  readonly answer: Answer;
}

export class AlreadyAnsweredError extends Error {
  readonly record: AnswerRecord;

  constructor(record: AnswerRecord) {
    super(`Command ${record.answer.id} has an answer already.`);
    this.record = record;
  }
}

/** One table's SQLite database. Only `state` is rewritten; the rest is looked up by key, however long play goes on. */
export class TableStore {
  readonly #storage: DurableObjectStorage;
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#sql = storage.sql;
  }

  create(table: Table): void {
    this.#storage.transactionSync(() => {
      this.#sql.exec(LAYOUT);
      this.#sql.exec('INSERT INTO state VALUES (1, ?)', JSON.stringify(table));
    });
  }

  /** Returns `null` if there is no table. It writes nothing, so a wrong link leaves no storage behind. */
  load(): StoredTable | null {
    if (this.#sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'state'").toArray().length === 0) return null;
    return this.#find<StoredTable>('SELECT json FROM state') ?? {};
  }

  /**
   * Stores all that one event led to, or none of it. The runtime holds back every message until it is on disk.
   * @throws {AlreadyAnsweredError} if the command has an answer already
   */
  save({ table, log, cashOuts }: TableMachine, answered?: AnswerRecord): void {
    this.#storage.transactionSync(() => {
      if (answered) this.#saveAnswer(answered);
      this.#sql.exec('UPDATE state SET json = ? WHERE id = 1', JSON.stringify(table));
      log.forEach((entry, index) => {
        this.#sql.exec('INSERT INTO log VALUES (?, ?)', table.logged - log.length + index, JSON.stringify(entry));
      });
      for (const { key, cashOut } of cashOuts) this.saveCashOut(key, cashOut);
    });
  }

  cashOutOf(key: string): CashOut | null {
    return this.#find('SELECT json FROM cash_outs WHERE key = ?', key);
  }

  saveCashOut(key: string, cashOut: CashOut): void {
    this.#sql.exec('INSERT OR REPLACE INTO cash_outs VALUES (?, ?)', key, JSON.stringify(cashOut));
  }

  entry(position: number): unknown {
    return this.#find('SELECT json FROM log WHERE position = ?', position);
  }

  /** Adds fields to a logged entry, and returns it. */
  amendEntry(position: number, fields: object): object {
    const entry = { ...(this.entry(position) as object), ...fields };
    this.#sql.exec('UPDATE log SET json = ? WHERE position = ?', JSON.stringify(entry), position);
    return entry;
  }

  /** The log file as it stands now, an entry a line, read a page at a time so that its length costs no memory. */
  download({ game, logged }: Table, skip: number): ReadableStream<Uint8Array> {
    const encoder = new TextEncoder();
    const [head, tail] = JSON.stringify(makeLog(game, [])).split('[]');
    let position = skip;
    return new ReadableStream({
      start: (stream) => stream.enqueue(encoder.encode(`${head}[`)),
      pull: (stream) => {
        const end = Math.min(position + LOG_PAGE, logged);
        const query = 'SELECT json FROM log WHERE position >= ? AND position < ? ORDER BY position';
        let text = '';
        for (const { json } of this.#sql.exec(query, position, end)) text += `${position++ > skip ? ',' : ''}\n${json}`;
        stream.enqueue(encoder.encode(end < logged ? text : `${text}\n]${tail}\n`));
        if (end === logged) stream.close();
      },
    });
  }

  #saveAnswer({ key, terms, answer }: AnswerRecord): void {
    const insert = 'INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)';
    if (this.#sql.exec(insert, key, answer.id, terms, JSON.stringify(answer)).rowsWritten > 0) return;
    const query = 'SELECT terms, json FROM answers WHERE key = ? AND id = ?';
    const earlier = this.#sql.exec<{ terms: string; json: string }>(query, key, answer.id).one();
    throw new AlreadyAnsweredError({ key, terms: earlier.terms, answer: JSON.parse(earlier.json) });
  }

  #find<Row>(query: string, ...bindings: unknown[]): Row | null {
    const [row] = this.#sql.exec<{ json: string }>(query, ...bindings);
    return row ? JSON.parse(row.json) : null;
  }
}
