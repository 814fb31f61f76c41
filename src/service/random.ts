import { type Hex, toHex } from '../sdk/bytes.ts';

export function randomHex(bytes: number): Hex {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)));
}
