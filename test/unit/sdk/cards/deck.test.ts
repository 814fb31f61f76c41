import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { keccak256 } from 'viem';
import { describe, expect, test } from 'vitest';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { deckCommitmentText } from '../../../../src/sdk/cards/deck.ts';
import {
  DECK_COUNT,
  deckCommitment,
  deckRankFrom,
  InvalidDeckError,
  rankDeck,
  unrankDeck,
} from '../../../../src/sdk/cards/index.ts';
import { deckFromRecord } from '../../../../src/sdk/cards/record.ts';
import { factorial, rankPermutation, unrankPermutation } from '../../../../src/sdk/rank/permutation.ts';
import { readVectors } from '../../../support/vectors.ts';

const SORTED = Array.from({ length: 51 }, (_, card) => card);

describe('permutations', () => {
  const orderings = (items) =>
    items.length === 0
      ? [[]]
      : items.flatMap((first) => orderings(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));

  test.each([0, 1, 2, 6])('all orderings of %i items are numbered in lexicographic order', (size) => {
    const all = orderings(SORTED.slice(0, size));
    expect(factorial(size)).toBe(BigInt(all.length));
    expect(all.map((_, rank) => unrankPermutation(BigInt(rank), size))).toEqual(all);
    expect(all.map(rankPermutation)).toEqual(all.map((_, rank) => BigInt(rank)));
  });
});

describe('Deck 51', () => {
  test('matches the vectors', () => {
    for (const { record, result } of readVectors('deck')) {
      expect(deckFromRecord(record)).toEqual(result);
    }
  });

  test('rank 0 is the list, rank 1 swaps its last two cards, and the last rank reverses it', () => {
    expect(unrankDeck(0n)).toEqual(SORTED);
    expect(unrankDeck(1n)).toEqual([...SORTED.slice(0, 49), 50, 49]);
    expect(unrankDeck(DECK_COUNT - 1n)).toEqual(SORTED.toReversed());
    expect(() => unrankDeck(5)).toThrow('A deck rank must be a bigint, such as 20n, but its type is number.');
    expect(DECK_COUNT.toString(2)).toHaveLength(220);
  });

  test('ranking undoes unranking', () => {
    const ranks = fc.bigInt({ min: 0n, max: DECK_COUNT - 1n });
    fc.assert(
      fc.property(ranks, (rank) => rankDeck(unrankDeck(rank)) === rank),
      { seed: 51, numRuns: 500 },
    );
  });

  test('refuses what is not a deck', () => {
    for (const rank of [-1n, DECK_COUNT]) expect(() => unrankDeck(rank)).toThrow(InvalidDeckError);
    const changed = [1, 51, -1, 0.5, Number.NaN].map((card) => SORTED.with(0, card));
    for (const deck of [SORTED.slice(1), [...SORTED, 0], ...changed]) {
      expect(() => rankDeck(deck)).toThrow(InvalidDeckError);
    }
  });

  test('refuses a salt or word that is not 32 bytes', () => {
    expect(() => deckRankFrom('0x12', toWord(1))).toThrow(/salt must be/);
    expect(() => deckRankFrom(toWord(1), '0x12')).toThrow(/word must be/);
  });

  test('the rank is the hash of salt and word, modulo 51!', () => {
    const hash = keccak256(`${toWord(1)}${toWord(2).slice(2)}`);
    expect(deckRankFrom(toWord(1), toWord(2))).toBe(BigInt(hash) % DECK_COUNT);
  });

  test('the commitment is SHA-256 of the lower-case salt and the card names', () => {
    const salt = `0x${'AB'.repeat(32)}`;
    const text = deckCommitmentText(salt, SORTED);
    expect(text).toMatch(/^(ab){32}:2d,2h,2s,3c,(\w\w,){46}As$/);
    expect(deckCommitment(salt, SORTED)).toBe(`0x${createHash('sha256').update(text).digest('hex')}`);
  });
});
