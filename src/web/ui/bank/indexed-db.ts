import { deleteDB, type IDBPDatabase, openDB } from 'idb';
import { type BankDatabase, type Contents, OBJECT_STORES } from './database.ts';
import { StorageError, UnreadableBankError } from './errors.ts';

export const DATABASE = 'replay-casino-bank';
const VERSION = 1;

/** Opens the bank's database in IndexedDB. It rejects where the browser denies storage. */
export async function openIndexedDb(): Promise<BankDatabase> {
  let connection: Promise<IDBPDatabase> | undefined;

  function connect(): Promise<IDBPDatabase> {
    // No version is asked for, so that a bank from a later release opens too, and can be downloaded.
    connection ??= openDB(DATABASE, undefined, {
      upgrade(database) {
        for (const store of OBJECT_STORES) database.createObjectStore(store);
      },
      blocking(_from, _to, event) {
        (event.target as IDBDatabase).close();
        connection = undefined;
      },
      terminated() {
        connection = undefined;
      },
    }).catch((error: unknown) => {
      connection = undefined;
      throw error;
    });
    return connection;
  }

  const transaction: BankDatabase['transaction'] = async (mode, work) => {
    const database = await connect();
    assertLayout(database);
    const tx = database.transaction(OBJECT_STORES, mode as 'readwrite', { durability: 'strict' });
    const aborted = tx.done.catch(() => {});
    try {
      const result = await work({
        get: (store, key) => tx.objectStore(store).get(key),
        last: async (store, below = Infinity) =>
          (await tx.objectStore(store).openCursor(IDBKeyRange.upperBound(below, true), 'prev'))?.value,
        range: (store, first, last) => tx.objectStore(store).getAll(IDBKeyRange.bound(first, last)),
        put: async (store, key, value) => tx.objectStore(store).put(value, key),
        delete: async (store, key) => tx.objectStore(store).delete(key),
      });
      await tx.done;
      return result;
    } catch (error) {
      try {
        tx.abort();
      } catch {
        // The browser has aborted it already.
      }
      await aborted;
      throw tx.error ?? error;
    }
  };

  await connect();
  return {
    transaction: (mode, work) =>
      transaction(mode, work).catch((error: unknown) => {
        throw error instanceof DOMException ? new StorageError(error) : error;
      }),
    contents: async () => contentsOf(await connect()),
    erase: () => deleteDB(DATABASE),
  };
}

function assertLayout(database: IDBPDatabase): void {
  if (database.version !== VERSION) {
    throw new UnreadableBankError(`It was stored by a later release, in version ${database.version}.`);
  }
  const missing = OBJECT_STORES.find((store) => !database.objectStoreNames.contains(store));
  if (missing) throw new UnreadableBankError(`Its "${missing}" store is missing.`);
}

async function contentsOf(database: IDBPDatabase): Promise<Contents> {
  const names = [...database.objectStoreNames];
  if (names.length === 0) return {};
  const tx = database.transaction(names);
  const contents: Contents = {};
  for (const name of names) {
    const [keys, values] = await Promise.all([tx.objectStore(name).getAllKeys(), tx.objectStore(name).getAll()]);
    contents[name] = keys.map((key, index) => [key, values[index]]);
  }
  return contents;
}
