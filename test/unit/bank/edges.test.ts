import { describe, expect, it } from 'vitest';
import { amend, inPlay } from '../../../src/sdk/bank/account.ts';
import { HOUR_MS } from '../../../src/sdk/bank/clock.ts';
import { MAX_AMOUNT, MAX_HOLDINGS } from '../../../src/sdk/bank/limits.ts';
import { applyTick, openPosition, POSITION_LIMIT } from '../../../src/sdk/bank/market.ts';
import { post } from '../../../src/sdk/bank/post.ts';
import { holdBack, nextRelease, runReserve } from '../../../src/sdk/bank/reserve.ts';
import { nextRefill, REFILL_MS, runTimer } from '../../../src/sdk/bank/timer.ts';
import { towerMultiplier } from '../../../src/sdk/bank/tower.ts';
import { bankWith, scripted } from './support.ts';

const pay = (books, amount) => post(books, { type: 'pay', id: 'edge', source: 'blackjack', amount });

describe('at the limits', () => {
  it('one movement carries exactly 10 million jbits', () => {
    expect(pay(bankWith(800), MAX_AMOUNT).account.balance).toBe(1_000_000_800);
  });

  it('a full bank still records a payment of nothing', () => {
    const full = amend(bankWith(800), { balance: MAX_HOLDINGS });
    expect(pay(full, 0).receipts.at(-1)).toMatchObject({ id: 'edge', amount: 0, balance: MAX_HOLDINGS });
  });

  it('a position closes when it is worth exactly a million jbits', () => {
    const stake = POSITION_LIMIT / 2;
    const open = openPosition(bankWith(stake), { id: 'p', side: 'long', reserved: false, stake }, scripted());
    expect(applyTick(open, 40, towerMultiplier).account).toMatchObject({ positions: [], balance: POSITION_LIMIT });
  });
});

describe('a single cent', () => {
  it('is due from the timer', () => {
    expect(nextRefill(bankWith(799).account)).toEqual({ amount: 1, inMs: REFILL_MS });
  });

  it('is held back from a gain of four, and is due from the reserve', () => {
    const { account } = holdBack(bankWith(800), 'held', 4);
    expect(inPlay(account, 'reserve')).toBe(1);
    expect(nextRelease(account)).toEqual({ amount: 1, inMs: HOUR_MS });
  });
});

it('names what time pays after the number of its receipt, so that no id comes twice', () => {
  expect(runTimer(bankWith(0), REFILL_MS).receipts.at(-1)).toMatchObject({ number: 3, id: 'timer:3' });
  const released = runReserve(holdBack(bankWith(800), 'held', 400), HOUR_MS);
  expect(released.receipts.at(-1)).toMatchObject({ number: 4, id: 'reserve:4' });
});
