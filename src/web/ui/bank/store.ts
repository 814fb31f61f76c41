import { atom } from 'nanostores';
import type { Account, Books } from '../../../sdk/bank/account.ts';
import { advanceClock } from '../../../sdk/bank/clock.ts';
import { type IndexFeed, simulatedIndex } from '../../../sdk/bank/feed.ts';
import type { Move } from '../../../sdk/bank/move.ts';
import { msUntilNextChange, openBank, passTime } from '../../../sdk/bank/pass-time.ts';
import { post } from '../../../sdk/bank/post.ts';
import { BACKUP_FORMAT } from '../../../sdk/bank/statement.ts';
import type { Hex } from '../../../sdk/bytes.ts';
import { formatBackup } from './backup-file.ts';
import type { BankDatabase, BankTransaction, Contents } from './database.ts';
import { ignoreIfShown, StorageError, UnreadableBankError } from './errors.ts';
import { memoryDatabase } from './memory-database.ts';
import { appendLog, readAccount, readLog, readReceipt, readSlot, writeBooks, writeSlot } from './records.ts';
import { deleteKeptBank, type KeptBank, readContents, readKeptIndex, replaceBank } from './replaced.ts';
import type { Slot } from './slot.ts';

/** The most measured time that a reload may lose while the device's clock is set back. */
const MAX_UNSAVED_MS = 5000;

/** What a store needs from the browser. Tests pass their own. */
interface BankStoreDeps {
  /** Rejects where storage is denied. */
  openDatabase(): Promise<BankDatabase>;
  /** The device's clock, which its owner can set. */
  now(): number;
  /** A clock that only runs forwards and cannot be set, such as `performance.now`. */
  steady(): number;
  randomWord(): Hex;
  notifyOtherTabs(): void;
}

export interface Snapshot {
  /** Absent while the bank is opening, and while it is unreadable. */
  readonly account?: Account;
  /** The state of each watched slot, by name, read together with the account. */
  readonly slots: ReadonlyMap<string, unknown>;
  /** How many times the bank has been replaced. Whatever a page has read from it is stale when this changes. */
  readonly restores: number;
  readonly keptBanks: readonly KeptBank[];
  /** False where storage is denied and the page plays from memory. */
  readonly durable: boolean;
  /** Why the last write failed, until one succeeds. */
  readonly failure?: string;
  /** Why the stored bank cannot be read. Until it can, every transaction is refused. */
  readonly unreadable?: string;
}

/** What one transaction writes. */
export interface Change<State, Entry = unknown> {
  readonly state: State;
  /** Appended to the slot's log. */
  readonly log?: readonly Entry[];
  readonly moves?: readonly Move[];
}

/** The browser's one bank. Every write first brings it up to the present, so a decision never rests on a stale balance. */
export class BankStore {
  readonly #deps: BankStoreDeps;
  readonly #state = atom<Snapshot>({ slots: new Map(), restores: 0, keptBanks: [], durable: true });
  readonly #watched = new Map<string, Slot<unknown>>();
  #database?: Promise<BankDatabase>;
  #steadyAtWrite: number;
  #refreshesBegun = 0;
  #refreshShown = 0;
  #stopWaiting?: () => void;

  constructor(deps: BankStoreDeps) {
    this.#deps = deps;
    this.#steadyAtWrite = deps.steady();
  }

  readonly snapshot = (): Snapshot => this.#state.get();

  readonly subscribe = (listener: () => void): (() => void) => this.#state.listen(listener);

  /**
   * Reads a slot and the account, and stores the state and the moves that `decide` returns: all of it or, if anything
   * throws, none. No other tab can come in between. Resolves to the new state once it is on disk.
   */
  async transact<State, Entry>(
    slot: Slot<State, Entry>,
    decide: (state: State, account: Account) => Change<State, Entry>,
  ): Promise<State> {
    return this.#write(async (tx, books) => {
      const before = await readSlot(tx, slot);
      const { state, moves = [], log = [] } = decide(before, books.account);
      const posted = await postAll(tx, books, moves);
      if (state !== before) await writeSlot(tx, slot, state);
      await appendLog(tx, slot, log);
      return { books: posted, result: state, written: [slot.name, state] };
    });
  }

  /** Posts moves that have no game state to go with them. */
  post(...moves: Move[]): Promise<void> {
    return this.#write(async (tx, books) => ({ books: await postAll(tx, books, moves), result: undefined }));
  }

  /** Applies one of the SDK's own operations on a bank, such as opening a position. */
  operate(operation: (books: Books, feed: IndexFeed) => Books): Promise<void> {
    return this.#write(async (_tx, books) => ({
      books: operation(books, indexFeedFor(books.account)),
      result: undefined,
    }));
  }

  /** Runs readers from records.ts on one consistent view of the bank. */
  async read<Result>(work: (tx: BankTransaction) => Promise<Result>): Promise<Result> {
    return this.#publishFailure((await this.#open()).transaction('readonly', work));
  }

  /** The latest entries of a slot's log, or all of them, oldest first, and how many there are in all. */
  log<Entry>(slot: Slot<unknown, Entry>, latest = Infinity): Promise<{ entries: Entry[]; total: number }> {
    return this.read((tx) => readLog(tx, slot, latest));
  }

  /** Keeps a slot's state in the snapshot from now on. */
  async watch(slot: Slot<unknown>): Promise<void> {
    if (this.#watched.has(slot.name)) return;
    this.#watched.set(slot.name, slot);
    await this.refresh();
  }

  /** Catches up with what other tabs have written. A failure shows in the snapshot. */
  async refresh(): Promise<void> {
    const refresh = ++this.#refreshesBegun;
    await this.read(async (tx) => {
      const account = await readAccount(tx);
      const slots = new Map<string, unknown>();
      for (const slot of this.#watched.values()) slots.set(slot.name, await readSlot(tx, slot));
      const { restores, banks } = await readKeptIndex(tx);
      return { account, slots, restores, keptBanks: banks };
    }).then((found) => {
      // Reads may finish out of order, and an earlier one lacks the slots that have been watched since.
      if (refresh < this.#refreshShown) return;
      this.#refreshShown = refresh;
      this.#publish(found);
    }, ignoreIfShown);
  }

  /** The bank's own time at this moment, for countdowns. */
  time(account: Account): number {
    const { now, awake } = this.#reading();
    return advanceClock(account.clock, now, awake).time;
  }

  /** Opens the bank if need be, and stores whatever has fallen due. A failure shows in the snapshot. */
  async keepTime(): Promise<void> {
    const { account, unreadable } = this.snapshot();
    if (unreadable) return;
    if (account && !this.#isDue(account)) return;
    await this.post().catch(ignoreIfShown);
  }

  /** Everything that is stored, as JSON, whether or not it can be read. */
  async dump(): Promise<string> {
    const contents = await (await this.#open()).contents();
    const plain = (_key: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
    return JSON.stringify({ format: BACKUP_FORMAT, version: 1, contents }, plain);
  }

  /** The whole bank, as the text of a backup file. */
  async backup(): Promise<string> {
    return formatBackup(await this.read(readContents), this.#deps.now());
  }

  /** Replaces the bank with contents that have been checked, and keeps the old one. `from` names a kept bank. */
  restore(contents: Contents, from?: number): Promise<void> {
    return this.#rewrite((tx) => replaceBank(tx, contents, this.#deps.now(), from));
  }

  deleteKept(id: number): Promise<void> {
    return this.#rewrite((tx) => deleteKeptBank(tx, id));
  }

  /** Lets go of the database before the page is frozen. A move that was being stored does not happen. */
  async release(): Promise<void> {
    (await this.#database)?.abortAll();
  }

  /** Gives up on a database that has not opened, and plays from memory. What is stored is left alone. */
  playWithoutStorage(): void {
    this.#stopWaiting?.();
  }

  /** Destroys the stored bank and opens a new one. Only a player may ask for this. */
  async startAfresh(): Promise<void> {
    await (await this.#open()).erase();
    await this.reopen();
  }

  /** Tries again to read a bank that was unreadable, which another tab may have replaced. */
  async reopen(): Promise<void> {
    this.#publish({ unreadable: undefined });
    await this.keepTime();
    await this.refresh();
  }

  #isDue(account: Account): boolean {
    const now = this.#deps.now();
    const { time, seen, mark } = account.clock;
    // While the device's clock is set back, only time measured by this page counts, so that time is saved often.
    const saveAfter = Math.min(
      msUntilNextChange(account, indexFeedFor(account)),
      now < mark ? MAX_UNSAVED_MS : Infinity,
    );
    return now < seen || this.time(account) - time >= saveAfter;
  }

  #open(): Promise<BankDatabase> {
    this.#database ??= new Promise<BankDatabase>((resolve, reject) => {
      this.#stopWaiting = reject;
      this.#deps.openDatabase().then(resolve, reject);
    }).catch(() => {
      this.#publish({ durable: false });
      return memoryDatabase();
    });
    return this.#database;
  }

  #reading() {
    return { now: this.#deps.now(), awake: Math.round(this.#deps.steady()) - Math.round(this.#steadyAtWrite) };
  }

  async #write<Result>(work: (tx: BankTransaction, books: Books) => Promise<Written<Result>>): Promise<Result> {
    const database = await this.#open();
    const { unreadable } = this.snapshot();
    if (unreadable) throw new UnreadableBankError(unreadable);
    const { books, result, written, steady } = await this.#publishFailure(
      database.transaction('readwrite', async (tx) => {
        const account = await readAccount(tx);
        const reading = this.#reading();
        const steady = this.#deps.steady();
        const loaded = account ? { account, receipts: [] } : openBank(reading.now, this.#deps.randomWord());
        const done = await work(tx, passTime(loaded, reading, indexFeedFor(loaded.account)));
        await writeBooks(tx, done.books);
        return { ...done, steady };
      }),
    );
    this.#steadyAtWrite = steady;
    const { slots } = this.snapshot();
    this.#publish({
      account: books.account,
      slots: written ? new Map([...slots, written]) : slots,
      failure: undefined,
    });
    this.#deps.notifyOtherTabs();
    return result;
  }

  async #rewrite(work: (tx: BankTransaction) => Promise<void>): Promise<void> {
    await this.#publishFailure((await this.#open()).transaction('readwrite', work));
    await this.refresh();
    this.#deps.notifyOtherTabs();
  }

  async #publishFailure<Result>(transaction: Promise<Result>): Promise<Result> {
    try {
      return await transaction;
    } catch (error) {
      if (error instanceof UnreadableBankError) this.#publish({ unreadable: error.message });
      if (error instanceof StorageError) this.#publish({ failure: error.message });
      throw error;
    }
  }

  #publish(changes: Partial<Snapshot>): void {
    const next = { ...this.snapshot(), ...changes };
    this.#state.set(next.unreadable ? { ...next, account: undefined } : next);
  }
}

interface Written<Result> {
  readonly books: Books;
  readonly result: Result;
  readonly written?: readonly [name: string, state: unknown];
}

/** The index that an account's positions follow. To use a real feed, return it from here. */
export function indexFeedFor(account: Account): IndexFeed {
  return simulatedIndex(account.seed);
}

async function postAll(tx: BankTransaction, books: Books, moves: readonly Move[]): Promise<Books> {
  let posted = books;
  for (const move of moves) posted = post(posted, move, 'id' in move ? await readReceipt(tx, move.id) : undefined);
  return posted;
}
