import { describe, expect, it } from 'vitest';
import { playRecord } from '../../../../src/sdk/blackjack/record.ts';
import { ShoeExhaustedError } from '../../../../src/sdk/blackjack/round.ts';
import { ActionCountError, MalformedInputError } from '../../../../src/sdk/errors.ts';
import { readVectors } from '../../../support/vectors.ts';

function failureOf(record) {
  try {
    return playRecord(record);
  } catch (error) {
    return error;
  }
}

describe('a record', () => {
  const record = { shoe: ['Tc', 'Kh', '9s', '7s'], stakes: [100], actions: ['stand'] };

  it('matches every vector', () => {
    const vectors = readVectors('blackjack');
    expect(vectors).toHaveLength(200);
    for (const { record, result, refusedAt } of vectors) {
      if (result) expect(playRecord(record)).toEqual(result);
      else expect(failureOf(record).refusedAt).toBe(refusedAt);
    }
  });

  it('is read in any letter case', () => {
    const typed = { ...record, shoe: ['10C', 'kH', '9S', '7s'], actions: [' STAND '] };
    expect(playRecord(typed)).toEqual(playRecord(record));
  });

  it.each(['surrender', 'peek', 'odds', ''])('refuses the action "%s" by its index', (action) => {
    expect(failureOf({ ...record, actions: [action] })).toMatchObject({
      refusedAt: 0,
      message: `Action 0 is refused: "${action}" is none of hit, stand, double, split.`,
    });
  });

  it.each([
    [{ actions: [] }, ActionCountError, 'Too few actions: spot 1 has still to play.'],
    [{ actions: ['stand', 'hit'] }, ActionCountError, 'Too many actions: the round ends after 1 of the 2 given.'],
    [{ actions: ['hit'] }, ShoeExhaustedError, 'The shoe holds 4 cards, and the round needs more.'],
    [{ shoe: ['Tc', 'Kh', '10c', '7s'] }, MalformedInputError, 'Tc is in the shoe twice'],
    [{ shoe: ['2c'] }, MalformedInputError, 'Deck 51 has no 2 of clubs'],
    [{ stakes: undefined }, MalformedInputError, '"stakes" is missing'],
  ])('fails %j with no index', (change, kind, message) => {
    const error = failureOf({ ...record, ...change });
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toContain(message);
    expect(error.refusedAt).toBeUndefined();
  });
});
