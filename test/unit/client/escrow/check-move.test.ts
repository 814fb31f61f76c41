import { describe, expect, test } from 'vitest';
import { encodeActions } from '../../../../src/chain/escrow/actions.ts';
import { moveToSign } from '../../../../src/chain/escrow/moves.ts';
import { approveMove } from '../../../../src/client/escrow/check-move.ts';
import { blankRecord, observe } from '../../../../src/client/escrow/own-record.ts';
import { unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { AWAY, BETS, CALL, CHECK, DRAWS, formatAction } from '../../../../src/sdk/poker/action.ts';
import { dealHand } from '../../../../src/sdk/poker/deal.ts';
import { act } from '../../../../src/sdk/poker/hand.ts';
import { viewFor } from '../../../../src/sdk/poker/view.ts';

const deal = { button: 1, stacks: [800, 600, null, null, null], deck: unrankDeck(10n ** 60n) };
const onChain = {
  hand: { button: 1, dealtIn: [0, 1] },
  players: [{ stack: 800 }, { stack: 600 }, { stack: 300 }, null, null],
  riemann: null,
};
const played = (actions, changes = {}) => actions.reduce(act, dealHand({ ...deal, ...changes }));

/** Seat 0's browser. */
function browser() {
  let record = blankRecord(7);
  const see = (view) => {
    record = observe(record, view);
    return view;
  };
  const sign = (view, move) => {
    see(view);
    const approved = approveMove(onChain, record, view, move);
    record = { ...record, signed: [...record.signed, encodeActions(approved.actions)] };
    return approved;
  };
  const play = (actions) => {
    for (const [index, action] of actions.entries()) {
      const hand = played(actions.slice(0, index));
      const view = see(viewFor(hand, 0));
      if (hand.toAct !== 0 || action === AWAY) continue;
      expect(sign(view, formatAction(action, hand.players[0].cards))).toEqual(moveToSign(7, hand, action));
    }
    return viewFor(played(actions), 0);
  };
  return { see, sign, play };
}

const TO_SECOND_BETS = [BETS[0], CALL, DRAWS[0b10101], DRAWS[0b00011]];

test('the page signs just what the dealer expects, whatever it draws', () => {
  expect.assertions(32 * 3);
  for (const draw of DRAWS) browser().play([BETS[0], CALL, draw, DRAWS[3], CHECK, CHECK]);
});

test('it signs on top of its own time-out, and the same action twice', () => {
  const { play, sign } = browser();
  const view = play([AWAY, BETS[0]]);
  expect(sign(view, 'call')).toEqual(sign(view, 'call'));
});

describe('it signs nothing for', () => {
  test('an action that was changed after it was shown', () => {
    const { play, see, sign } = browser();
    see(play([CHECK, BETS[0]]));
    expect(() => sign(viewFor(played([CHECK, BETS[2]]), 0), 'call')).toThrow('changed actions');
  });

  test('an action of its own that it did not choose', () => {
    expect(() => browser().sign(viewFor(played([CHECK, BETS[0]]), 0), 'call')).toThrow('did not choose');
  });

  test('other stacks than the chain has', () => {
    const view = viewFor(played([], { stacks: [800, 700, null, null, null] }), 0);
    expect(() => browser().sign(view, 'check')).toThrow('do not follow from the deal on chain');
  });

  test('a price that is not the one in the list', () => {
    const { play, sign } = browser();
    expect(() => sign({ ...play([CHECK, BETS[2]]), owed: 100 }, 'call')).toThrow('do not follow');
  });

  test('an illegal list', () => {
    const view = viewFor(played([]), 0);
    expect(() => browser().sign({ ...view, moves: [{ action: CALL }] }, 'check')).toThrow('rules do not allow');
  });

  test('an illegal move, or a second choice for one turn', () => {
    const { play, sign } = browser();
    const view = play([]);
    expect(() => sign(view, 'call')).toThrow('no bet to call');
    sign(view, 'check');
    expect(() => sign(view, 'bet 4')).toThrow('already signed another action');
  });

  test('a view that the hand has left behind', () => {
    const { play, see, sign } = browser();
    see(play([CHECK, BETS[0]]));
    expect(() => sign(viewFor(played([]), 0), 'check')).toThrow('moved on');
  });

  test.each([0, 1])('a card that was changed after it was shown, in position %i', (position) => {
    const { play, see, sign } = browser();
    const view = structuredClone(see(play(TO_SECOND_BETS)));
    view.players[0].cards[position] = deal.deck[50];
    expect(() => sign(view, 'check')).toThrow('changed cards');
  });
});
