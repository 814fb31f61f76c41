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

function failureOf(settlement) {
  const chain = {
    dealt: { args: { button: 1, dealtIn: 0b11, stacks: [800, 800, 300, 0, 0] } },
    word: { args: { word } },
    settled: { args: { salt, actions: encodeActions(ACTIONS), ...settlement } },
  };
  const { checks } = checkHand(1, { chain, record: recordOfHand() });
  expect(checks.length).toBeGreaterThan(0);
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
