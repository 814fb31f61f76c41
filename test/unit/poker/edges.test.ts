import { describe, expect, test } from 'vitest';
import { unrankDeck } from '../../../src/sdk/cards/deck.ts';
import { MAX_STACK } from '../../../src/sdk/poker/deal.ts';
import { act } from '../../../src/sdk/poker/hand.ts';
import { refusal } from '../../../src/sdk/poker/legal.ts';
import { addRiemann, releaseSeats, sit, topUp } from '../../../src/sdk/poker/seating/changes.ts';
import { readySeats, startHand } from '../../../src/sdk/poker/seating/hands.ts';
import { openTable, riemannSeatOf } from '../../../src/sdk/poker/seating/state.ts';
import { dealShowing } from '../../support/poker.ts';

const BEST_FIRST = ['As Ah Ad 5c 7d', 'Ks Kh Kd 5d 7h', 'Qs Qh Qd 5h 7s'];
const BET = { kind: 'bet', size: 1 };
const CALL = { kind: 'call' };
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

  test('is a top-up', () => {
    expect(topUp(sit(openTable(), 0, 100), 0, 1).seats[0]).toMatchObject({ stack: 101, boughtIn: 101 });
  });
});

describe('exactly 1 jbit', () => {
  test('cannot bet 2, since a bet of 1 takes it all', () => {
    const bet2 = { kind: 'bet', size: 2 };
    expect(refusal(handAfter([200, 500]), bet2)).toBe('A smaller bet already puts the seat all in.');
    expect(refusal(handAfter([201, 500]), bet2)).toBeNull();
  });

  test('is dealt in, and keeps Riemann in its seat', () => {
    const { table } = releaseSeats(addRiemann(sit(openTable(), 0, 100), 0));
    expect(riemannSeatOf(table)).toBe(1);
    expect(readySeats(table)).toEqual([0, 1]);
  });
});

test('the largest buy-in and the largest stack are taken', () => {
  expect(sit(openTable(), 0, 10_000).seats[0].stack).toBe(10_000);
  expect(handAfter([MAX_STACK, 100]).players[0].stack).toBe(10 ** 14 - 100);
});

describe('the first deal', () => {
  const alone = sit(openTable(), 4, 500);

  test('tells a lone player what it needs', () => {
    expect(() => startHand(alone, unrankDeck(0n))).toThrow('two seats that are sitting in with 1 jbit or more');
  });

  test('gives the button to the lowest seat', () => {
    expect(startHand(sit(alone, 0, 500), unrankDeck(0n)).button).toBe(0);
  });
});
