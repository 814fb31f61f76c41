import { type Key, SHELVES, type Shelf, type Vault, type VaultTransaction } from './vault.ts';

/** A vault that lasts as long as the page, for browsers that deny storage. */
export function memoryVault(): Vault {
  const shelves = Object.fromEntries(SHELVES.map((name) => [name, new Map()])) as Record<Shelf, Map<Key, unknown>>;
  let queue: Promise<unknown> = Promise.resolve();

  async function run<Result>(work: (tx: VaultTransaction) => Promise<Result>): Promise<Result> {
    const writes: (() => void)[] = [];
    // Numbered records are only ever added in rising order, which is the order that a Map keeps.
    const result = await work({
      get: async (shelf, key) => shelves[shelf].get(key),
      last: async (shelf, below = Infinity) => [...shelves[shelf]].findLast(([key]) => Number(key) < below)?.[1],
      range: async (shelf, first, last) =>
        [...shelves[shelf]].filter(([key]) => key >= first && key <= last).map(([, value]) => value),
      put: async (shelf, key, value) => {
        const copy = structuredClone(value);
        writes.push(() => shelves[shelf].set(key, copy));
      },
      delete: async (shelf, key) => writes.push(() => shelves[shelf].delete(key)),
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
    contents: async () => Object.fromEntries(SHELVES.map((name) => [name, [...shelves[name]]])),
    erase: async () => {
      for (const name of SHELVES) shelves[name].clear();
    },
  };
}
