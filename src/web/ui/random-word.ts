import { type Hex, toHex } from '../../sdk/bytes.ts';

export function randomWord(): Hex {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}
