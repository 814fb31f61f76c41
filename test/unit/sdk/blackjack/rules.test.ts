import { describe, expect, it } from 'vitest';
import { IllegalPlayError } from '../../../../src/sdk/blackjack/action.ts';
import { totalOf } from '../../../../src/sdk/blackjack/hand.ts';
import { legalActions } from '../../../../src/sdk/blackjack/legal.ts';
import { act } from '../../../../src/sdk/blackjack/play.ts';
import { resultOf } from '../../../../src/sdk/blackjack/record.ts';
import { dealRound, InvalidStakesError, netOf } from '../../../../src/sdk/blackjack/round.ts';
import { InvalidDeckError } from '../../../../src/sdk/cards/deck.ts';
import { cards, DECK, play } from './support/rounds.ts';

const returns = (round) => resultOf(round).spots.map((hands) => hands.map((hand) => hand.returned));
const hands = (round) => resultOf(round).spots.flatMap((spot) => spot.map((hand) => hand.cards.join(' ')));

describe('totals', () => {
  it.each([
    ['5h As Ah 5d', 12, false],
    ['As Ah Ad 6c', 19, true],
    ['As Ah Ad Ac', 14, true],
    ['As Kh', 21, true],
    ['As Kh Qd', 21, false],
    ['Js Kh 2d', 22, false],
  ])('%s is %i', (names, points, soft) => {
    expect(totalOf(cards(names))).toEqual({ points, soft });
  });

  it('lets 5-A-A-5 play on', () => {
    expect(play('5h Td As 7d Ah 5d', ['hit', 'hit']).turn).toEqual({ spot: 0, hand: 0 });
  });

  it('pays A-A-A-6 against 17', () => {
    expect(returns(play('As Td Ah 7d Ad 6c', ['hit', 'hit', 'stand']))).toEqual([[200]]);
  });
});

describe('the deal', () => {
  it('goes spot 1, spot 2, up card, spot 1, spot 2, hole card', () => {
    const round = play('2d 3d 4d 5d 6d 7d', [], [100, 800]);
    expect(hands(round)).toEqual(['2d 5d', '3d 6d']);
    expect(round.dealer).toEqual(cards('4d 7d'));
  });

  it("ends at once on a dealer's natural, which only a natural pushes", () => {
    const round = play('As 9d Ah Ks 9h Kd', [], [200, 400]);
    expect(round.turn).toBeNull();
    expect(returns(round)).toEqual([[200], [0]]);
  });

  it('pays a natural 2.5x without a turn, and the dealer draws nothing', () => {
    expect(resultOf(play('As 2d Ks 3d'))).toEqual({
      dealer: ['2d', '3d'],
      spots: [[{ cards: ['As', 'Ks'], stake: 100, returned: 250 }]],
    });
  });

  it.each([[[]], [[100, 100, 100]], [[300]], [[100, 1]], [[Number.NaN]]])('refuses the stakes %j', (stakes) => {
    expect(() => dealRound(DECK, stakes)).toThrow(InvalidStakesError);
  });

  it.each([[['As', 'Kd', '9h', '7c']], [[9, 9, 20, 30]], [[-1, 9, 20, 30]], [[51, 9, 20, 30]], [[0.5, 9, 20, 30]]])(
    'refuses the shoe %j',
    (shoe) => expect(() => dealRound(shoe, [100])).toThrow(InvalidDeckError),
  );

  it("is not changed when the caller's lists are", () => {
    const [shoe, stakes] = [cards('Ts 9d 2h 8d 3s'), [100]];
    const round = dealRound(shoe, stakes);
    shoe.splice(0, round.drawn);
    stakes[0] = 800;
    expect([hands(act(round, 'double')), round.stakes]).toEqual([['Ts 2h 3s'], [100]]);
  });
});

describe('a split', () => {
  it('returns exactly one stake for one bust hand and one push', () => {
    const round = play('8s Td 8h 8d 7c Ts Kd', ['split', 'hit', 'stand'], [400]);
    expect(hands(round)).toEqual(['8s 7c Kd', '8h Ts']);
    expect(round.payments.map(({ reason, amount }) => [reason, amount])).toEqual([
      ['stake', -400],
      ['split', -400],
      ['return', 400],
    ]);
    expect(netOf(round, 0)).toBe(-400);
  });

  it('takes K and 10, happens once, and allows a double', () => {
    const round = play('Ks 9d Th 8d Qs 5h', ['split']);
    expect(legalActions(round)).toContain('double');
    expect(() => act(round, 'split')).toThrow('A spot splits only once.');
  });

  it('stands split aces, and pays their 21 as a plain win', () => {
    expect(returns(play('As 9d Ah 8d Ks 2h', ['split']))).toEqual([[200, 0]]);
  });
});

describe('the dealer', () => {
  it('stands on soft 17', () => {
    expect(resultOf(play('Ts Ad 8h 6d', ['stand'])).dealer).toEqual(['Ad', '6d']);
  });

  it('draws nothing when one spot is bust and the other a natural', () => {
    expect(resultOf(play('Ts As 2d 6h Kh 3d Qs', ['hit'], [100, 100])).dealer).toEqual(['2d', '3d']);
  });
});

describe('funds', () => {
  const round = play('8s Td 8h 8d', [], [200]);

  it.each([
    [0, 'hit, stand'],
    [99, 'hit, stand'],
    [100, 'hit, stand, odds, call safe, call bust'],
    [200, 'hit, stand, double, split, odds, call safe, call bust'],
    [599, 'hit, stand, double, split, odds, call safe, call bust'],
    [600, 'hit, stand, double, split, odds, call safe, call bust, peek'],
  ])('with %i cents offer %s', (funds, offered) => {
    expect(legalActions(round, funds).join(', ')).toBe(offered);
  });

  it('are named in a refusal', () => {
    expect(() => act(round, 'double', 150)).toThrow('That costs 2.00 jbits, and you have 1.50.');
  });
});

it.each(['surrender', 'Hit', undefined])('refuses the action %j by name', (action) => {
  expect(() => act(play('Ts 9d 2h 8d'), action)).toThrow(/^There is no such action: use hit, stand,/);
});

it('allows nothing once the round is over', () => {
  const round = play('As 2d Ks 3d');
  expect(legalActions(round)).toEqual([]);
  expect(() => act(round, 'hit')).toThrow(new IllegalPlayError('The round is over.'));
});

it('records no return for a spot that gets nothing back', () => {
  // 18 against the dealer's 20.
  expect(play('Th Kd 8s Qd', ['stand']).payments).toEqual([{ spot: 0, reason: 'stake', amount: -100 }]);
});
