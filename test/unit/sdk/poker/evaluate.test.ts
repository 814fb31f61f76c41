import { evaluate, getCardCode } from '@pokertools/evaluator';
import { expect, test } from 'vitest';
import { cardName } from '../../../../src/sdk/cards/card.ts';
import { evaluateHand, NotFiveCardsError } from '../../../../src/sdk/poker/index.ts';
import { starsHandName } from '../../../../src/sdk/poker/pokerstars/words.ts';
import { categoryOf, strengthOf } from '../../../../src/sdk/poker/strength.ts';
import { cards, makeDice, randomDeck } from '../../../support/poker.ts';

const strength = (names) => evaluateHand(cards(names)).strength;

test('all 2,349,060 hands give the category counts and 7,450 classes, in the order of @pokertools/evaluator', () => {
  const codes = Array.from({ length: 51 }, (_, card) => getCardCode(cardName(card)));
  const counts = Array(9).fill(0);
  const oursByTheirs = [];
  let disagreements = 0;
  const visit = (hand) => {
    const ours = strengthOf(hand);
    const theirs = evaluate(hand.map((card) => codes[card]));
    counts[categoryOf(ours)]++;
    oursByTheirs[theirs] ??= ours;
    if (oursByTheirs[theirs] !== ours) disagreements++;
  };
  for (let a = 0; a < 51; a++)
    for (let b = 0; b < a; b++)
      for (let c = 0; c < b; c++) for (let d = 0; d < c; d++) for (let e = 0; e < d; e++) visit([a, b, c, d, e]);

  expect(counts).toEqual([1_176_825, 992_640, 111_672, 49_632, 9690, 4615, 3384, 564, 38]);
  expect(disagreements).toBe(0);
  // Their best hand has the lowest number.
  const classes = Object.values(oursByTheirs);
  expect(classes).toHaveLength(7450);
  expect(classes).toEqual([...new Set(classes)].sort((a, b) => b - a));
});

test('the order of the cards does not matter', () => {
  const dice = makeDice(5);
  const hands = Array.from({ length: 5000 }, () => randomDeck(dice).slice(0, 5));
  expect(hands.map(strengthOf)).toEqual(hands.map((hand) => strengthOf(hand.toSorted((a, b) => a - b))));
});

test('A-2-3-4-5 beats trips and loses to 2-3-4-5-6', () => {
  expect(strength('Ah 2d 3c 4s 5h')).toBeGreaterThan(strength('Ac Ad As Kh Qh'));
  expect(strength('Ah 2d 3c 4s 5h')).toBeLessThan(strength('2h 3d 4c 5s 6h'));
});

test('suits never break a tie', () => {
  expect(strength('As Ks 9s 5s 3s')).toBe(strength('Ac Kc 9c 5c 3c'));
});

test.each([
  ['Qh Kd Ac 2s 3h', 'high card', 'High card, ace', 'high card Ace'],
  ['6h 6d Ac 2s 3h', 'pair', 'Pair of sixes', 'a pair of Sixes'],
  ['2h 2d Jc Js Ah', 'two pair', 'Two pair, jacks and twos', 'two pair, Jacks and Deuces'],
  ['9h 9d 9c 2s 3h', 'three of a kind', 'Three nines', 'three of a kind, Nines'],
  ['Ah 2d 3c 4s 5h', 'straight', 'Straight, five high', 'a straight, Ace to Five'],
  ['Kh 9h 7h 4h 2h', 'flush', 'Flush, king high', 'a flush, King high'],
  ['4h 4d 4c Ks Kh', 'full house', 'Full house, fours over kings', 'a full house, Fours full of Kings'],
  ['Th Td Tc Ts Ah', 'four of a kind', 'Four tens', 'four of a kind, Tens'],
  ['2d 3d 4d 5d 6d', 'straight flush', 'Straight flush, six high', 'a straight flush, Deuce to Six'],
  ['Ts Js Qs Ks As', 'straight flush', 'Royal flush', 'a Royal Flush'],
])('%s is named', (names, category, name, exported) => {
  expect(evaluateHand(cards(names))).toMatchObject({ category, name });
  expect(starsHandName(strength(names))).toBe(exported);
});

test.each([
  [[0, 1, 2, 3]],
  [[0, 1, 2, 3, 4, 4]],
  [[0, 1, 2, 3, 3]],
  [[0, 1, 2, 3, 51]],
  [[-1, 1, 2, 3, 4]],
  [[0.5, 1, 2, 3, 4]],
])('%j is not a hand', (hand) => expect(() => evaluateHand(hand)).toThrow(NotFiveCardsError));
