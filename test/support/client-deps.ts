import { randomBytes } from 'node:crypto';
import type { ReadableAtom } from 'nanostores';
import WebSocket from 'ws';
import type { EscrowDeps } from '../../src/client/escrow/session.ts';
import { reconnectingSockets } from '../../src/client/socket.ts';
import { type Hex, toHex } from '../../src/sdk/bytes.ts';

export const randomWord = (): Hex => toHex(randomBytes(32));

export function memoryStorage(items: object = {}) {
  const texts = new Map(Object.entries(items).map(([name, value]) => [name, JSON.stringify(value)]));
  return {
    getItem: (name: string) => texts.get(name) ?? null,
    setItem: (name: string, text: string) => void texts.set(name, text),
    keys: () => [...texts.keys()],
  };
}

/** What a client needs in Node: real sockets, empty storage, and no wallet extension. */
export function nodeDeps(): EscrowDeps {
  return {
    openSocket: reconnectingSockets({ WebSocket }),
    fetch,
    now: Date.now,
    randomWord,
    storage: memoryStorage(),
    findWallets: () => undefined,
  };
}

/** Resolves with the store's state once `condition` holds for it. */
export function stateWhen<State>({ state }: { state: ReadableAtom<State> }, condition: (state: State) => unknown) {
  return new Promise<State>((resolve) => {
    if (condition(state.get())) return resolve(state.get());
    const stop = state.listen((latest) => {
      if (!condition(latest)) return;
      stop();
      resolve(latest);
    });
  });
}
