import { deleteDB, type IDBPDatabase, openDB } from 'idb';
import { StorageError, UnreadableBankError } from './errors.ts';
import { type Contents, SHELVES, type Vault } from './vault.ts';

export const DATABASE = 'replay-casino-bank';
const VERSION = 1;

/** The vault in IndexedDB. Rejects where the browser denies storage. */
export async function indexedVault(): Promise<Vault> {
  let connection: Promise<IDBPDatabase> | undefined;

  function connect(): Promise<IDBPDatabase> {
    // No version is asked for, so that a bank from a later release opens too, and can be downloaded.
    connection ??= openDB(DATABASE, undefined, {
      upgrade(database) {
        for (const shelf of SHELVES) database.createObjectStore(shelf);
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

  const transaction: Vault['transaction'] = async (mode, work) => {
    const database = await connect();
    assertLayout(database);
    const tx = database.transaction(SHELVES, mode as 'readwrite', { durability: 'strict' });
    const aborted = tx.done.catch(() => {});
    try {
      const result = await work({
        get: (shelf, key) => tx.objectStore(shelf).get(key),
        last: async (shelf, below = Infinity) =>
          (await tx.objectStore(shelf).openCursor(IDBKeyRange.upperBound(below, true), 'prev'))?.value,
        range: (shelf, first, last) => tx.objectStore(shelf).getAll(IDBKeyRange.bound(first, last)),
        put: async (shelf, key, value) => tx.objectStore(shelf).put(value, key),
        delete: async (shelf, key) => tx.objectStore(shelf).delete(key),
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
  const missing = SHELVES.find((shelf) => !database.objectStoreNames.contains(shelf));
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
