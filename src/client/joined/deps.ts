// biome-ignore-all lint/style/noRestrictedGlobals: this file supplies the dependencies that the rest of the client takes.
import { WebSocket } from 'isows';
import { toHex } from '../../sdk/bytes.ts';
import type { ConnectionDeps } from '../deps.ts';
import { reconnectingSockets } from '../socket.ts';

/** What a session needs, from parts that Node and browsers both have. */
export const programDeps: ConnectionDeps = {
  openSocket: reconnectingSockets({ WebSocket }),
  fetch: (...request) => fetch(...request),
  now: () => Date.now(),
  randomWord: () => toHex(crypto.getRandomValues(new Uint8Array(32))),
};

/** Text by name, as `localStorage` keeps it. */
export interface SeatStorage {
  getItem(name: string): string | null;
  setItem(name: string, text: string): void;
}

export function memoryStorage(): SeatStorage {
  const items = new Map<string, string>();
  return { getItem: (name) => items.get(name) ?? null, setItem: (name, text) => void items.set(name, text) };
}
