import type { Hex } from '../sdk/bytes.ts';
import type { OpenSocket } from './socket.ts';

/** What a connection needs from the browser or the program that it runs in. */
export interface ConnectionDeps {
  /** Pages pass `reconnectingSockets(...)`. */
  readonly openSocket: OpenSocket;
  readonly fetch: typeof globalThis.fetch;
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** 32 bytes from a secure source. */
  readonly randomWord: () => Hex;
}

/** An id that no other command or receipt has. */
export function randomId({ randomWord }: ConnectionDeps): string {
  return randomWord().slice(2, 26);
}
