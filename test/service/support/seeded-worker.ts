import { keccak_256 } from '@noble/hashes/sha3.js';

export { default, TableObject } from '../../../src/service/worker.ts';

// The real Worker, but with repeatable salts.
let state = new Uint8Array(32);
Object.assign(crypto, {
  getRandomValues(bytes: Uint8Array) {
    state = keccak_256(state);
    bytes.set(state.subarray(0, bytes.length));
    return bytes;
  },
});
