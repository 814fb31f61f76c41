import { deleteDB, type IDBPDatabase, openDB } from 'idb';
import { type BankDatabase, type Contents, OBJECT_STORES } from './database.ts';
import { StorageError, UnreadableBankError } from './errors.ts';

export const DATABASE = 'replay-casino-bank';
const VERSION = 1;

/** How long an `open` may go unanswered before another is tried beside it. Safari can lose the first. */
const OPEN_AGAIN_MS = 1500;
const OPEN_TRIES = 4;

/** Resolves with whichever try answers first. `onClose` is called when the browser or another tab closes the handle. */
function openHandle(onClose: () => void): Promise<IDBPDatabase> {
  return new Promise((resolve, reject) => {
    let answered = false;
    async function tryToOpen(triesLeft: number) {
      if (answered) return;
      if (triesLeft > 1) setTimeout(tryToOpen, OPEN_AGAIN_MS, triesLeft - 1);
      try {
        // No version is asked for, so that a bank from a later release opens too, and can be downloaded.
        const handle = await openDB(DATABASE, undefined, {
          upgrade(database) {
            for (const store of OBJECT_STORES) database.createObjectStore(store);
          },
          blocking(_from, _to, event) {
            (event.target as IDBDatabase).close();
            onClose();
          },
          terminated: onClose,
        });
        if (answered) handle.close();
        resolve(handle);
      } catch (error) {
        reject(error);
      }
      answered = true;
    }
    void tryToOpen(OPEN_TRIES);
  });
}

/** Opens the bank's database in IndexedDB. It rejects where the browser denies storage. */
export async function openIndexedDb(): Promise<BankDatabase> {
  let connection: Promise<IDBPDatabase> | undefined;
  const running = new Set<Abortable>();
  const forget = () => {
    connection = undefined;
  };

  function connect(): Promise<IDBPDatabase> {
    connection ??= openHandle(forget).catch((error: unknown) => {
      forget();
      throw error;
    });
    return connection;
  }

  /** Starts a transaction. Safari can close a handle and not say so, so one that refuses is replaced once. */
  async function begin<Transaction>(start: (database: IDBPDatabase) => Transaction): Promise<Transaction> {
    const used = connect();
    const database = await used;
    try {
      return start(database);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      database.close();
      if (connection === used) forget();
      return start(await connect());
    }
  }

  const transaction: BankDatabase['transaction'] = async (mode, work) => {
    const tx = await begin((database) => {
      assertLayout(database);
      return database.transaction(OBJECT_STORES, mode as 'readwrite', { durability: 'strict' });
    });
    running.add(tx);
    const aborted = tx.done.catch(() => {}).then(() => running.delete(tx));
    try {
      const result = await work({
        get: (store, key) => tx.objectStore(store).get(key),
        last: async (store, below = Infinity) =>
          (await tx.objectStore(store).openCursor(IDBKeyRange.upperBound(below, true), 'prev'))?.value,
        range: (store, first, last) => tx.objectStore(store).getAll(IDBKeyRange.bound(first, last)),
        entries: (store) => entriesOf(tx.objectStore(store)),
        put: async (store, key, value) => tx.objectStore(store).put(value, key),
        delete: async (store, key) => tx.objectStore(store).delete(key),
        clear: async (store) => tx.objectStore(store).clear(),
      });
      await tx.done;
      return result;
    } catch (error) {
      abort(tx);
      await aborted;
      // Safari reports a lost connection in this way, and the handle never works again.
      if ((error as Error).name === 'UnknownError') tx.db.close();
      throw tx.error ?? error;
    }
  };

  await connect();
  return {
    transaction: (mode, work) =>
      transaction(mode, work).catch((error: unknown) => {
        throw error instanceof DOMException ? new StorageError(error) : error;
      }),
    contents: async () => begin(contentsOf),
    abortAll: () => running.forEach(abort),
    erase: () => deleteDB(DATABASE),
  };
}

type Abortable = Pick<IDBTransaction, 'abort'>;

function abort(tx: Abortable): void {
  try {
    tx.abort();
  } catch {
    // The transaction has ended already, so there is nothing to undo.
  }
}

function assertLayout(database: IDBPDatabase): void {
  if (database.version !== VERSION) {
    throw new UnreadableBankError(`It was stored by a later release, in version ${database.version}.`);
  }
  const missing = OBJECT_STORES.find((store) => !database.objectStoreNames.contains(store));
  if (missing) throw new UnreadableBankError(`Its "${missing}" store is missing.`);
}

async function entriesOf(
  store: Record<'getAllKeys' | 'getAll', () => Promise<unknown[]>>,
): Promise<[unknown, unknown][]> {
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return keys.map((key, index) => [key, values[index]]);
}

function contentsOf(database: IDBPDatabase): Contents | Promise<Contents> {
  const names = [...database.objectStoreNames];
  if (names.length === 0) return {};
  const tx = database.transaction(names);
  return Promise.all(names.map(async (name) => [name, await entriesOf(tx.objectStore(name))])).then(Object.fromEntries);
}
