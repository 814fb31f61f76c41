import { evaluate, getCardCode } from '@pokertools/evaluator';
import { cardName } from '../../src/sdk/cards/card.ts';
import { DECK_COUNT, unrankDeck } from '../../src/sdk/cards/deck.ts';
import { strengthOf } from '../../src/sdk/poker/strength.ts';
import { seededRandom } from '../../src/studies/random.ts';
import { report } from '../support/bench.ts';
import { race } from './poker/race.ts';

const HANDS = 20_000;
const PASSES = 50;

// Both evaluators get the same random hands, already in their own card numbers, and neither checks its input.
const random = seededRandom(1);
const ourHands = Array.from({ length: HANDS }, () => unrankDeck(random.bigBelow(DECK_COUNT)).slice(0, 5));
const theirHands = ourHands.map((hand) => hand.map((card) => getCardCode(cardName(card))));
const ourScores = new Int32Array(HANDS);
const theirScores = new Int32Array(HANDS);

const { ours, theirs, ratio } = race(
  HANDS * PASSES,
  () => {
    for (let pass = 0; pass < PASSES; pass++)
      for (let at = 0; at < HANDS; at++) ourScores[at] = strengthOf(ourHands[at]);
  },
  () => {
    for (let pass = 0; pass < PASSES; pass++)
      for (let at = 0; at < HANDS; at++) theirScores[at] = evaluate(theirHands[at]);
  },
);

// Their best hand has the lowest number.
const disagreements = ourScores.filter(
  (score, at) => at > 0 && Math.sign(score - ourScores[at - 1]) !== Math.sign(theirScores[at - 1] - theirScores[at]),
).length;

report('Poker: five-card evaluator', [
  { name: 'this SDK', value: ours / 1e6, unit: 'M hands/s' },
  { name: '@pokertools/evaluator', value: theirs / 1e6, unit: 'M hands/s' },
  { name: 'ratio', value: ratio, unit: 'x', atLeast: 2 },
  { name: 'showdowns judged differently', value: disagreements, unit: 'hands', atMost: 0 },
]);
