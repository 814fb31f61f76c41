import { type Hex, toHex } from '../../../sdk/bytes.ts';

export function randomWord(): Hex {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

/** An id that no other command or receipt has. */
export function randomId(): string {
  return randomWord().slice(2, 26);
}
