import { expect, test } from 'vitest';
import { RefusedActionError } from '../../../../src/sdk/errors.ts';
import { playRecord } from '../../../../src/sdk/poker/record.ts';
import { readVectors } from '../../../support/vectors.ts';

const vectors = readVectors('poker');

test('the 343 finished hands of the brute-force model match', () => {
  const finished = vectors.filter((vector) => vector.result);
  expect(finished).toHaveLength(343);
  for (const { record, result } of finished) expect(playRecord(record)).toEqual(result);
});

test('its 57 illegal actions are refused at the same index', () => {
  const refused = vectors.filter((vector) => !vector.result);
  expect(refused).toHaveLength(57);
  for (const { record, refusedAt } of refused) {
    expect(() => playRecord(record)).toThrow(expect.objectContaining({ name: RefusedActionError.name, refusedAt }));
  }
});

test("PokerKit's 200 final stacks match", () => {
  const hands = readVectors('poker-pokerkit');
  expect(hands).toHaveLength(200);
  for (const { record, result } of hands) expect(playRecord(record).stacks).toEqual(result.stacks);
});
