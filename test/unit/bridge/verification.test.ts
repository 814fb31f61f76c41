import { expect, it } from 'vitest';
import { verifyReceipt } from '../../../src/sdk/replay/receipt/verify.ts';
import { readReceiptLink } from '../../../src/sdk/verify/document.ts';
import { fakeTheClock, hosted, methodNotFound, refundedRow, settledRow } from './support/casino.ts';
import { receiptOf, SECOND_BREAK } from './support/live.ts';

fakeTheClock();

const answering = (request) => async () => ({ supported: true, requests: [request] });

async function verifyWith(getRandomnessVerification, row = settledRow(7)) {
  const game = await hosted([row], { getRandomnessVerification });
  const verdict = await game.host.verify(game.state().history[0].key);
  return { verdict, link: game.state().history[0].receiptLink };
}

it.each([
  ['unsupported', methodNotFound],
  ['unsupported', async () => ({ supported: false })],
  ['retry', () => Promise.reject(new Error('Not indexed yet'))],
  ['retry', () => Promise.reject(undefined)],
  ['retry', async () => ({ supported: true })],
  ['retry', async () => 'nonsense'],
  ['retry', answering({ fulfilled: false })],
  ['retry', answering({ fulfilled: true, valid: false })],
])('answers %s, and puts no verdict in the receipt (%#)', async (status, method) => {
  const { verdict, link } = await verifyWith(method);
  expect(verdict).toEqual({ status });
  expect(JSON.parse(readReceiptLink(link)).source.vrf).toBeUndefined();
});

it.each([true, false])('lists whichever checks arrive, and adds them to the receipt (valid: %s)', async (valid) => {
  const { verdict, link } = await verifyWith(answering({ valid, checks: { vrfProofValid: valid, skipped: null } }));
  expect(verdict).toEqual({ status: valid ? 'valid' : 'invalid', words: 1, checks: { vrfProofValid: valid } });
  const { checks } = verifyReceipt(JSON.parse(readReceiptLink(link)));
  expect(checks.at(-1)).toMatchObject({ name: "Host's VRF verdict", ok: valid });
});

it('has nothing to verify in a refund', async () => {
  expect((await verifyWith(answering({}), refundedRow(7))).verdict).toEqual({ status: 'unsupported' });
});

const GOOD = { valid: true, checks: { vrfProofValid: true, signed: true } };
const BAD = { valid: false, checks: { vrfProofValid: false, signed: true } };

it.each([
  [[GOOD, GOOD], { status: 'valid', words: 2, checks: GOOD.checks }],
  [[BAD, GOOD], { status: 'invalid', words: 2, checks: BAD.checks }],
  [[BAD, { fulfilled: true }], { status: 'invalid', words: 2, checks: BAD.checks }],
  [[{ fulfilled: true }, GOOD], { status: 'retry' }],
  [[GOOD], { status: 'retry' }],
])('gives one verdict for both words of a live round (%#)', async (requests, expected) => {
  const { verdict, link } = await verifyWith(async () => ({ supported: true, requests }), SECOND_BREAK.settled);
  expect(verdict).toEqual(expected);
  expect(receiptOf({ receiptLink: link }).source.vrf?.checks).toEqual(expected.checks);
});
