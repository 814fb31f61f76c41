import fc from 'fast-check';
import * as v from 'valibot';
import { getAddress, isAddress } from 'viem';
import { describe, expect, it } from 'vitest';
import { addressSchema } from '../../../../src/sdk/poker/escrow.ts';

const lowerCase = fc.stringMatching(/^0x[0-9a-f]{40}$/);
const spellings = lowerCase.chain((address) =>
  fc.constantFrom(
    address,
    getAddress(address),
    `0x${address.slice(2).toUpperCase()}`,
    address.toUpperCase(),
    getAddress(address).replace(/[A-F]/, (letter) => letter.toLowerCase()),
    address.slice(0, -1),
    `${address}\n`,
    address.slice(2),
  ),
);

describe('an address', () => {
  it('is accepted and checksummed exactly as viem does it', () => {
    fc.assert(
      fc.property(spellings, (text) => {
        const read = v.safeParse(addressSchema, text);
        expect(read.success ? read.output : null).toBe(isAddress(text) ? getAddress(text) : null);
      }),
      { seed: 55, numRuns: 300 },
    );
  });
});
