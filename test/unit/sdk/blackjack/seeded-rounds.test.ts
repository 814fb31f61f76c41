import { describe, expect, it } from 'vitest';
import { MOVES, STAKES } from '../../../../src/sdk/blackjack/action.ts';
import { pointsOf } from '../../../../src/sdk/blackjack/hand.ts';
import { legalActions } from '../../../../src/sdk/blackjack/legal.ts';
import { act } from '../../../../src/sdk/blackjack/play.ts';
import { resultOf } from '../../../../src/sdk/blackjack/record.ts';
import { dealRound, netOf } from '../../../../src/sdk/blackjack/round.ts';
import { needsShuffle } from '../../../../src/sdk/blackjack/shoe.ts';
import { cardName } from '../../../../src/sdk/cards/card.ts';
import { playClassic } from './support/classic.ts';
import { DECK, seeded } from './support/rounds.ts';

// Hundreds of thousands of comparisons: `expect` runs only on a difference.
function same(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual).toEqual(expected);
}

it('agrees card for card with a classic engine over 65,016 one-spot rounds', () => {
  const random = seeded(51);
  const taken = { hit: 0, stand: 0, double: 0, split: 0 };
  let shoe = [];
  let names = [];
  for (let count = 0; count < 65_016; count++) {
    same(needsShuffle(shoe.length, 1), names.length < 24);
    if (names.length < 24) {
      shoe = random.shuffled(DECK);
      names = shoe.map(cardName);
    }
    const stake = random.pick(STAKES);
    let round = dealRound(shoe, [stake]);
    const classic = playClassic(names, stake, (options) => {
      same(
        legalActions(round).filter((action) => MOVES.includes(action)),
        options,
      );
      const move = random.pick(options);
      taken[move]++;
      round = act(round, move);
      return move;
    });
    same([round.turn, resultOf(round)], [null, { dealer: classic.dealer, spots: [classic.hands] }]);
    shoe = shoe.slice(round.drawn);
    same(shoe.map(cardName), names);
  }
  expect(Math.min(...Object.values(taken))).toBeGreaterThan(1000);
});

/** Plays a round out with purses kept apart from the engine's, and checks its cards and its money. */
function playChecked(shoe, stakes, choose) {
  let round = dealRound(shoe, stakes);
  const purses = stakes.map((stake) => -stake);
  while (round.turn) {
    const { spot, hand } = round.turn;
    const action = choose(legalActions(round), round);
    const stake = round.spots[spot][hand].stake;
    purses[spot] -= { hit: 0, stand: 0, double: stake, split: stake, peek: 600 }[action] ?? 100;
    round = act(round, action);
  }
  for (const { spot, reason, amount } of round.payments) if (reason === 'right call') purses[spot] += amount;
  for (const [spot, hands] of resultOf(round).spots.entries()) {
    for (const { returned } of hands) purses[spot] += returned;
    same([netOf(round, spot), Number.isInteger(purses[spot])], [purses[spot], true]);
  }
  const onTable = [...round.dealer, ...round.spots.flat().flatMap((hand) => hand.cards)];
  same(onTable.toSorted(), shoe.slice(0, round.drawn).toSorted());
  return round;
}

it('conserves jbits, repeats no card and never runs out over 20,000 two-spot rounds', () => {
  const random = seeded(2);
  let shoe = [];
  let shuffles = 0;
  for (let count = 0; count < 20_000; count++) {
    if (needsShuffle(shoe.length, 2)) {
      shoe = random.shuffled(DECK);
      shuffles++;
    }
    shoe = shoe.slice(playChecked(shoe, [random.pick(STAKES), random.pick(STAKES)], random.pick).drawn);
  }
  expect(shuffles).toBeLessThan(10_000);
});

describe.each([
  { spots: 1, threshold: 24, most: 21 },
  { spots: 2, threshold: 30, most: 30 },
])('with $spots spot(s)', ({ spots, threshold, most }) => {
  const lowFirst = DECK.toSorted((a, b) => pointsOf(a) - pointsOf(b));

  it(`replaces the shoe below ${threshold} cards`, () => {
    expect([needsShuffle(threshold - 1, spots), needsShuffle(threshold, spots)]).toEqual([true, false]);
  });

  it(`can need no more than ${most} cards`, () => {
    // Before its last card a player's hand counts at most 20, and the dealer's at most 16.
    let room = 2 * spots * 20 + 16;
    let fitting = 0;
    while (pointsOf(lowFirst[fitting]) <= room) room -= pointsOf(lowFirst[fitting++]);
    expect(fitting + 2 * spots + 1).toBe(most);
  });

  it(`finishes every round on the ${threshold} lowest cards`, () => {
    const random = seeded(spots);
    const hungriest = (actions, { spots, turn }) => {
      if (actions.includes('split')) return 'split';
      const points = spots[turn.spot][turn.hand].cards.reduce((sum, card) => sum + pointsOf(card), 0);
      return points < 17 || random.below(2) ? 'hit' : 'stand';
    };
    let longest = 0;
    for (let count = 0; count < 4000; count++) {
      const shoe = random.shuffled(lowFirst.slice(0, threshold));
      if (count % 2) {
        // Deal each spot a pair, so that all hands split.
        for (let spot = 0; spot < spots; spot++) {
          const to = spot + spots + 1;
          const from = shoe.findLastIndex((card) => pointsOf(card) === pointsOf(shoe[spot]));
          if (from > to) [shoe[from], shoe[to]] = [shoe[to], shoe[from]];
        }
      }
      longest = Math.max(longest, playChecked(shoe, Array(spots).fill(100), hungriest).drawn);
    }
    expect(longest).toBeLessThanOrEqual(most);
    expect(longest).toBeGreaterThanOrEqual(most - 3);
  });
});
