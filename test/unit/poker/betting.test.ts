import { expect, it } from 'vitest';
import { DECK_COUNT, unrankDeck } from '../../../src/sdk/cards/deck.ts';
import { CALL, FOLD } from '../../../src/sdk/poker/action.ts';
import { dealHand } from '../../../src/sdk/poker/deal.ts';
import { act, replayBetting } from '../../../src/sdk/poker/hand.ts';
import { legalActions } from '../../../src/sdk/poker/legal.ts';
import { seededRandom } from '../../../src/studies/random.ts';

const seats = { button: 1, stacks: [100, 350, null, 1200, 10_000] };

it('gives the chips and the turn of a dealt hand after every action, without its deck', () => {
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

it('refuses a bad deal, an illegal action and an action after the end', () => {
  expect(() => replayBetting({ ...seats, button: 2 }, [])).toThrow('The button must be on a seat that is dealt in');
  expect(() => replayBetting(seats, [CALL])).toThrow('There is no bet to call.');
  const headsUp = { button: 0, stacks: [500, 500, null, null, null] };
  expect(() => replayBetting(headsUp, [FOLD, FOLD])).toThrow('The hand is over.');
});
