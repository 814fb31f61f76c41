import { expect, test } from 'vitest';
import { ActionCountError, MalformedInputError } from '../../../../src/sdk/errors.ts';
import { parseAction, playRecord, replayHand } from '../../../../src/sdk/poker/index.ts';
import { actionSchema } from '../../../../src/sdk/poker/schema.ts';
import { parseWith } from '../../../../src/sdk/schema.ts';
import { cards } from '../../../support/poker.ts';

const record = { button: 0, stacks: [500, 500, null, null, null], deckRank: '0', actions: ['fold'] };
const ledger = { held: [0, 0, 0, 0, 0], abits: [0, 0, 0, 0, 0] };
const HELD = cards('Th 2d As 9c 4h');

test('a record gives its result', () => {
  expect(playRecord(record).stacks).toEqual([600, 400, null, null, null]);
  expect(playRecord({ ...record, deckRank: 0, riemann: null })).toEqual(playRecord(record));
  expect(playRecord({ ...record, riemann: 1, ...ledger })).toMatchObject({
    stacks: [500, 400, null, null, null],
    abits: [100, 0, 0, 0, 0],
  });
});

test.each(['', '0x10', '1e3', 'abc', '-1'])('a replay refuses the deck rank %j', (deckRank) => {
  expect(() => replayHand({ ...record, deckRank })).toThrow(MalformedInputError);
});

test.each([
  [[], 'Too few actions: seat 1 is still to act.'],
  [['fold', 'fold'], 'Too many actions: the hand is over after 1 of the 2.'],
])('actions %j are an error with no index', (actions, message) => {
  expect(() => playRecord({ ...record, actions })).toThrow(new ActionCountError(message));
});

test.each([
  ['shove', '"shove" is not an action'],
  ['', '"" is not an action'],
  ['draw 2c', 'no 2 of clubs'],
  ['draw As', 'does not hold As'],
  ['draw 2d 2D', '2d is thrown twice'],
])('"%s" is refused at its index, with the cause', (action, cause) => {
  expect(() => playRecord({ ...record, actions: ['check', 'check', action] })).toThrow(
    expect.objectContaining({ refusedAt: 2, message: expect.stringContaining(cause) }),
  );
});

test.each([
  [{ button: 5 }, '"button" is wrong (must be a seat from 0 to 4)'],
  [{ stacks: [500, 500] }, 'a list of five'],
  [{ stacks: [500, 5.5, null, null, null] }, '"stacks.1" is wrong (must be whole cents'],
  [{ deckRank: 1e60 }, 'string of digits'],
  [{ deckRank: '9'.repeat(67) }, 'below 51!'],
  [{ actions: [1] }, '"actions.0"'],
  [{ riemann: 1 }, 'give all three or none'],
  [ledger, 'give all three or none'],
  [{ riemann: 2, ...ledger }, '"riemann" must be a seat that is dealt in'],
])('a record with %j is malformed', (change, cause) => {
  expect(() => playRecord({ ...record, ...change })).toThrow(MalformedInputError);
  expect(() => playRecord({ ...record, ...change })).toThrow(cause);
});

test('actions are read in any case and spacing', () => {
  expect(parseAction('  BET\t4 ', HELD)).toEqual({ kind: 'bet', size: 4 });
  expect(parseAction('Draw 4H, 10h', HELD)).toEqual({ kind: 'draw', mask: 0b10001 });
});

test('an action in a message is parsed, and loses any extra fields', () => {
  expect(parseWith(actionSchema, { kind: 'call', note: 'hi' }, 'action')).toEqual({ kind: 'call' });
  for (const bad of [{ kind: 'bet', size: 3 }, { kind: 'draw', mask: 32 }, { kind: 'shove' }, 'call']) {
    expect(() => parseWith(actionSchema, bad, 'action')).toThrow(MalformedInputError);
  }
});
