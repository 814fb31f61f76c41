import { type BankDatabase, type BankTransaction, type Key, OBJECT_STORES, type ObjectStore } from './database.ts';

/** A database that lasts as long as the page, for browsers that deny storage. */
export function memoryDatabase(): BankDatabase {
  const stores = Object.fromEntries(OBJECT_STORES.map((name) => [name, new Map()])) as Record<
    ObjectStore,
    Map<Key, unknown>
  >;
  let queue: Promise<unknown> = Promise.resolve();

  async function run<Result>(work: (tx: BankTransaction) => Promise<Result>): Promise<Result> {
    const writes: (() => void)[] = [];
    // Numbered records are only ever added in rising order, which is the order that a Map keeps.
    const result = await work({
      get: async (store, key) => stores[store].get(key),
      last: async (store, below = Infinity) => [...stores[store]].findLast(([key]) => Number(key) < below)?.[1],
      range: async (store, first, last) =>
        [...stores[store]].filter(([key]) => key >= first && key <= last).map(([, value]) => value),
      entries: async (store) => [...stores[store]],
      put: async (store, key, value) => {
        const copy = structuredClone(value);
        writes.push(() => stores[store].set(key, copy));
      },
      delete: async (store, key) => writes.push(() => stores[store].delete(key)),
      clear: async (store) => writes.push(() => stores[store].clear()),
    });
    for (const write of writes) write();
    return result;
  }

  return {
    transaction(_mode, work) {
      const result = queue.then(() => run(work));
      queue = result.catch(() => {});
      return result;
    },
    contents: async () => Object.fromEntries(OBJECT_STORES.map((name) => [name, [...stores[name]]])),
    abortAll() {},
    erase: async () => {
      for (const name of OBJECT_STORES) stores[name].clear();
    },
  };
}
