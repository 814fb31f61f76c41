import { expect, test, vi } from 'vitest';
import { keccak256, toWord } from '../../../../src/sdk/bytes.ts';
import { DECK_COUNT, deckRankFrom } from '../../../../src/sdk/cards/deck.ts';

// Fewer than one hash in 2^36 is rejected, too rare to search for, so the hash function is scripted here.
vi.mock('../../../../src/sdk/bytes.ts', async (original) => ({ ...(await original()), keccak256: vi.fn() }));

test('a hash at or above the last whole multiple of 51! is hashed again', () => {
  const limit = 2n ** 256n - (2n ** 256n % DECK_COUNT);
  const hashes = [2n ** 256n - 1n, limit, limit - 1n].map(toWord);
  for (const hash of hashes) keccak256.mockReturnValueOnce(hash);
  expect(deckRankFrom(toWord(1), toWord(2))).toBe(DECK_COUNT - 1n);
  expect(keccak256.mock.calls).toEqual([[toWord(1), toWord(2)], [hashes[0]], [hashes[1]]]);
});
