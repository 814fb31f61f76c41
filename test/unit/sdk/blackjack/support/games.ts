import { roundOf } from '../../../../../src/sdk/blackjack/dealer.ts';
import { legalActions } from '../../../../../src/sdk/blackjack/legal.ts';
import { actSolo, dealSolo, NEW_SOLO, positionOf } from '../../../../../src/sdk/blackjack/solo.ts';
import { toWord } from '../../../../../src/sdk/bytes.ts';
import { cardName } from '../../../../../src/sdk/cards/card.ts';
import { makeDeck } from '../../../../../src/sdk/table/deal.ts';
import { seeded, stacked } from './rounds.ts';

/** A deck with the named cards on top. Its hashes belong to another order, so it plays but does not verify. */
export const riggedDeck = (names) => ({
  ...makeDeck(toWord(1), toWord(2)),
  cards: stacked(names).map(cardName).join(' '),
});

/** Every change of a seeded solo game in which any legal action may be taken. */
export function* soloChanges(seed, rounds) {
  const random = seeded(seed);
  const takeDeck = () => makeDeck(toWord(random.below(2 ** 30)), toWord(random.below(2 ** 30)));
  let solo = NEW_SOLO;
  for (let round = 0; round < rounds; round++) {
    const stakes = random.pick([[100], [800], [200, 400]]);
    let change = dealSolo(solo, positionOf(solo), stakes, Date.UTC(2026, 0, 1, 0, round), takeDeck);
    for (;;) {
      yield change;
      solo = change.state;
      const actions = legalActions(roundOf(solo.dealer));
      if (actions.length === 0) break;
      change = actSolo(solo, positionOf(solo), random.pick(actions), 800);
    }
  }
}
