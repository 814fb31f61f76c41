import { expect, test } from 'vitest';
import { cardName, cardWords, parseCard, sortCards, UnknownCardError } from '../../../../src/sdk/cards/card.ts';
import { DECK_COUNT } from '../../../../src/sdk/cards/deck.ts';
import { cardSchema, deckRankSchema } from '../../../../src/sdk/cards/schema.ts';
import { parseWith } from '../../../../src/sdk/schema.ts';

test('the cards are the standard pack less the 2 of clubs, by rank and then suit', () => {
  const names = [...'23456789TJQKA'].flatMap((rank) => [...'cdhs'].map((suit) => rank + suit)).slice(1);
  expect(names.map((_, card) => cardName(card))).toEqual(names);
  expect(names.map(parseCard)).toEqual([...names.keys()]);
});

test.each(['Th', 'th', 'TH', '10h', ' 10H '])('"%s" is the ten of hearts', (text) => {
  expect(cardWords(parseCard(text))).toBe('ten of hearts');
});

test.each(['', 'T', '1h', '11h', 'Tx', 'Thh', 'T h', 'constructor'])('"%s" is no card', (text) => {
  expect(() => parseCard(text)).toThrow(UnknownCardError);
});

test('sorting is by number and leaves its input alone', () => {
  expect(sortCards(Object.freeze([10, 9, 50, 0]))).toEqual([0, 9, 10, 50]);
});

test('the schemas read cards and ranks, and name what is wrong', () => {
  expect(parseWith(cardSchema, 'as', 'card')).toBe(50);
  expect(() => parseWith(cardSchema, '2C', 'card')).toThrow('Bad card: Deck 51 has no 2 of clubs.');
  expect(parseWith(deckRankSchema, String(DECK_COUNT - 1n), 'rank')).toBe(DECK_COUNT - 1n);
  expect(() => parseWith(deckRankSchema, String(DECK_COUNT), 'rank')).toThrow('must be below 51!');
});

test.each([-1, 51, 0.5])('%s has no name', (card) => {
  expect(() => cardName(card)).toThrow(UnknownCardError);
});
