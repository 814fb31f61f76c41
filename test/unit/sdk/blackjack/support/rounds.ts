import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { act } from '../../../../../src/sdk/blackjack/play.ts';
import { dealRound } from '../../../../../src/sdk/blackjack/round.ts';
import { parseCard } from '../../../../../src/sdk/cards/card.ts';

export const DECK = Array.from({ length: 51 }, (_, card) => card);

export const cards = (names) => names.split(' ').map(parseCard);

/** A whole deck with the named cards on top. */
export const stacked = (names) => [...new Set([...cards(names), ...DECK])];

/** Deals from a stacked deck and plays the actions. */
export const play = (names, actions = [], stakes = [100]) =>
  actions.reduce((round, action) => act(round, action), dealRound(stacked(names), stakes));

export function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  const below = (limit) => uniformInt(generator, 0, limit - 1);
  const shuffled = (items) => {
    const left = [...items];
    return items.map(() => left.splice(below(left.length), 1)[0]);
  };
  return { below, shuffled, pick: (items) => items[below(items.length)] };
}
