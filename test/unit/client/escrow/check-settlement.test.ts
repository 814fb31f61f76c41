import { expect, test } from 'vitest';
import { encodeActions } from '../../../../src/chain/escrow/actions.ts';
import { checkHand } from '../../../../src/client/escrow/check-settlement.ts';
import { blankRecord, observe } from '../../../../src/client/escrow/own-record.ts';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { deckRankFrom, unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { AWAY, BETS, CALL, CHECK, DRAWS } from '../../../../src/sdk/poker/action.ts';
import { dealHand } from '../../../../src/sdk/poker/deal.ts';
import { act, historyOf } from '../../../../src/sdk/poker/hand.ts';
import { viewFor } from '../../../../src/sdk/poker/view.ts';

const [salt, word] = [toWord(1), toWord(2)];
const ACTIONS = [CHECK, CHECK, DRAWS[3], DRAWS[0], BETS[1], CALL];

/** Seat 1's record of a hand that ended with its call. */
function recordOfHand() {
  const deck = unrankDeck(deckRankFrom(salt, word));
  const hand = ACTIONS.reduce(act, dealHand({ button: 1, stacks: [800, 800, null, null, null], deck }));
  const views = historyOf(hand).map((state) => viewFor(state, 1));
  const signed = [2, 4, 6].map((count) => encodeActions(ACTIONS.slice(0, count)));
  return { ...views.slice(0, -1).reduce(observe, blankRecord(1)), signed };
}

function failureOf(settlement, noted = {}) {
  const chain = {
    dealt: { args: { saltHash: toWord(4), button: 1, dealtIn: 0b11, stacks: [800, 800, 300, 0, 0] } },
    word: { args: { word } },
    settled: { args: { salt, actions: encodeActions(ACTIONS), ...settlement } },
  };
  const { checks } = checkHand(1, { chain, record: { ...recordOfHand(), ...noted } });
  return checks.find(({ ok }) => !ok)?.detail;
}

test.each([
  ['the hand as played', {}, undefined],
  ['a last call turned into a fold', { actions: encodeActions(ACTIONS.with(5, AWAY)) }, 'leaves out an action'],
  ['another seat’s bet changed', { actions: encodeActions(ACTIONS.with(4, BETS[0])) }, 'other actions'],
  ['another deck than was shown', { salt: toWord(3) }, 'other cards'],
])('a settlement is held to the page’s record, with no word from the dealer: %s', (_, settlement, found) => {
  expect(failureOf(settlement)).toEqual(found && expect.stringContaining(found));
});

const deal = { saltHash: toWord(4), word };
const acknowledged = { actions: encodeActions(ACTIONS) };

test.each([
  ['acknowledged', { deal, sent: {}, acknowledged }, 'that the dealer had acknowledged'],
  [
    'only late',
    { deal, sent: { late: true }, acknowledged: { actions: encodeActions(ACTIONS.slice(0, 4)) } },
    undefined,
  ],
  ['never acknowledged, which has a warning of its own', { deal, sent: {} }, undefined],
  ['made in a deal that a re-org replaced', { deal: { ...deal, word: toWord(5) }, sent: {}, acknowledged }, undefined],
])('the alarm for a last call that the settlement lacks, and that was %s', (_, noted, found) => {
  const withoutCall = { actions: encodeActions(ACTIONS.with(5, AWAY)) };
  expect(failureOf(withoutCall, noted)).toEqual(found && expect.stringContaining(found));
});
