import { describe, expect, test } from 'vitest';
import { DECK_COUNT, unrankDeck } from '../../../../src/sdk/cards/deck.ts';
import { CALL, FOLD } from '../../../../src/sdk/poker/action.ts';
import { dealHand, MAX_STACK, soloStake } from '../../../../src/sdk/poker/deal.ts';
import { act, replayBetting } from '../../../../src/sdk/poker/hand.ts';
import { legalActions, refusal } from '../../../../src/sdk/poker/legal.ts';
import { seededRandom } from '../../../../src/studies/random.ts';
import { dealShowing } from '../../../support/poker.ts';

const seats = { button: 1, stacks: [100, 350, null, 1200, 10_000] };

test('gives the chips and the turn of a dealt hand after every action, without its deck', () => {
  const random = seededRandom(13);
  for (let count = 0; count < 40; count++) {
    let hand = dealHand({ ...seats, deck: unrankDeck(random.bigBelow(DECK_COUNT)) });
    while (!hand.outcome) {
      const legal = legalActions(hand);
      hand = act(hand, legal[random.below(legal.length)]);
      const { deck, dealt, outcome, players, ...betting } = hand;
      const actions = hand.moves.map(({ action }) => action);
      expect(replayBetting(seats, actions)).toEqual({
        ...betting,
        players: players.map((player) => player && { ...player, cards: undefined }),
      });
    }
  }
});

test('refuses a bad deal, an illegal action and an action after the end', () => {
  expect(() => replayBetting({ ...seats, button: 2 }, [])).toThrow('The button must be on a seat that is dealt in');
  expect(() => replayBetting(seats, [CALL])).toThrow('There is no bet to call.');
  const headsUp = { button: 0, stacks: [500, 500, null, null, null] };
  expect(() => replayBetting(headsUp, [FOLD, FOLD])).toThrow('The hand is over.');
});

const BEST_FIRST = ['As Ah Ad 5c 7d', 'Ks Kh Kd 5d 7h', 'Qs Qh Qd 5h 7s'];
const BET = { kind: 'bet', size: 1 };
const PAT = { kind: 'draw', mask: 0 };
const handAfter = (stacks, ...actions) =>
  actions.reduce((hand, action) => act(hand, action), dealShowing(stacks, BEST_FIRST));

describe('a single cent', () => {
  test('is a bet that must be answered', () => {
    const hand = handAfter([101, 500], BET);
    expect([CALL, { kind: 'check' }, BET].map((action) => refusal(hand, action))).toEqual([
      null,
      'There is a bet to answer, so the seat cannot check.',
      'This round already has its bet: call, raise or fold.',
    ]);
  });

  test('puts a seat all in, once', () => {
    const { moves } = handAfter([101, 500], BET, CALL, PAT);
    expect(moves.map(({ seat, paid, allIn }) => [seat, paid, allIn])).toEqual([
      [0, 1, true],
      [1, 1, false],
      [0, 0, false],
    ]);
  });

  test('is a side pot, whose taker is a winner, and leaves nothing uncalled', () => {
    const { outcome } = handAfter([100, 101, 101], BET, CALL, PAT, PAT, PAT);
    expect(outcome).toMatchObject({ winners: [0, 1], net: [200, -99, -101, 0, 0], uncalled: null });
  });
});

test('exactly 1 jbit cannot bet 2, since a bet of 1 takes it all', () => {
  const bet2 = { kind: 'bet', size: 2 };
  expect(refusal(handAfter([200, 500]), bet2)).toBe('A smaller bet already puts the seat all in.');
  expect(refusal(handAfter([201, 500]), bet2)).toBeNull();
});

test('the largest stack is taken', () => {
  expect(handAfter([MAX_STACK, 100]).players[0].stack).toBe(10 ** 14 - 100);
});

test('a player who is away folds to an all-in bet of one cent', () => {
  const deck = unrankDeck(0n);
  const facingACent = act(dealHand({ button: 0, stacks: [1000, 101, null, null, null], deck }), {
    kind: 'bet',
    size: 1,
  });
  expect(act(facingACent, { kind: 'away' }).moves.at(-1).did).toBe('fold');
});

test('a solo hand is played for the whole bank, up to 100 jbits', () => {
  expect([250, 10_000, 10_001].map(soloStake)).toEqual([250, 10_000, 10_000]);
});
