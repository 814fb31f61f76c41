import { expect, it } from 'vitest';
import { ownerToken } from '../../../src/client/owner.ts';
import stored from '../../fixtures/table-owner-v1.json' with { type: 'json' };

it("reads an owner's token that version 1 stored, for its own table only", () => {
  const storage = { getItem: (name) => stored[name] ?? null };
  expect(ownerToken({ storage }, 'ab'.repeat(16))).toBe(`0x${'5e'.repeat(32)}`);
  expect(ownerToken({ storage }, 'cd'.repeat(16))).toBeUndefined();
});
