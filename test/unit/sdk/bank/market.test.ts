import { describe, expect, it } from 'vitest';
import { holdings, inPlay, parseAccount } from '../../../../src/sdk/bank/account.ts';
import { HOUR_MS } from '../../../../src/sdk/bank/clock.ts';
import { ClosedPositionError, ReceiptConflictError, StaleIndexError } from '../../../../src/sdk/bank/errors.ts';
import { simulatedIndex, walkStep } from '../../../../src/sdk/bank/feed.ts';
import { applyTick, closePosition, openPosition, POSITION_LIMIT } from '../../../../src/sdk/bank/market.ts';
import { msUntilNextChange, passTimeUnder } from '../../../../src/sdk/bank/pass-time.ts';
import { holdBack, nextRelease, runReserve } from '../../../../src/sdk/bank/reserve.ts';
import { TOWER_SCALE, towerMultiplier, valueAfter } from '../../../../src/sdk/bank/tower.ts';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { at, bankWith, DAY, SECOND, SEED, START, scripted } from '../../../support/bank.ts';

const open = (books, order = {}, feed = scripted()) =>
  openPosition(books, { id: 'p', side: 'long', reserved: false, stake: 800, ...order }, feed);
const ride = (books, ...moves) => at(books, moves.length * SECOND, { feed: scripted(...moves) });
const close = (books) => closePosition(books, 'p', scripted());
const value = (books) => inPlay(books.account, 'market');

describe('the tower', () => {
  it('has the published multipliers', () => {
    const row = (sign) => [1, 2, 3, 5, 10, 20].map((n) => (towerMultiplier(sign * n) / TOWER_SCALE).toFixed(3));
    expect(row(1)).toEqual(['1.414', '1.633', '1.761', '1.893', '1.984', '2.000']);
    expect(row(-1)).toEqual(['0.586', '0.367', '0.239', '0.107', '0.016', '0.000']);
  });

  it.each([0.5, Number.NaN])('refuses a move of %d', (points) => {
    expect(() => towerMultiplier(points)).toThrow(`whole basis points, not ${points}`);
  });

  it('follows its recurrence to the millionth, and each pair sums to exactly 2', () => {
    for (let n = 0, t = 1; n <= 200; n++, t = Math.SQRT2 ** t) {
      expect(towerMultiplier(n)).toBe(Math.round(t * TOWER_SCALE));
      expect(towerMultiplier(n) + towerMultiplier(-n)).toBe(2 * TOWER_SCALE);
    }
  });

  it('floors exactly, up to the largest position', () => {
    for (const cents of [0, 1, 99, 500_000, POSITION_LIMIT - 1]) {
      for (let n = -45; n <= 45; n++) {
        expect(valueAfter(cents, towerMultiplier(n))).toBe(
          Number((BigInt(cents) * BigInt(towerMultiplier(n))) / 1_000_000n),
        );
      }
    }
  });

  it('gains nothing over any one tick, and loses at most half a cent', () => {
    const shortfalls = new Set();
    for (let cents = 1; cents <= 3000; cents++) {
      for (let n = 0; n <= 45; n++) {
        shortfalls.add(2 * cents - valueAfter(cents, towerMultiplier(n)) - valueAfter(cents, towerMultiplier(-n)));
      }
    }
    expect([...shortfalls].sort()).toEqual([0, 1]);
  });

  it.each([1, 800, POSITION_LIMIT - 1])('gives the best of all closing rules no gain on a stake of %i', (stake) => {
    const MOVES = [-20, -2, -1, 0, 1, 2, 20];
    // Backward induction over every history: at each tick, the better of closing and holding on.
    function best(books, tick) {
      const worth = holdings(books.account);
      if (tick === 5 || books.account.positions.length === 0) return worth;
      const later = (move) => at(books, (tick + 1) * SECOND, { feed: { ...scripted(), move: () => move } });
      return Math.max(worth, MOVES.reduce((sum, move) => sum + best(later(move), tick + 1), 0) / MOVES.length);
    }
    expect(best(open(bankWith(stake), { stake }), 0)).toBe(stake);
  });
});

describe('the built-in index', () => {
  const walk = (seed) => Array.from({ length: 20_000 }, (_, tick) => simulatedIndex(seed).move(tick));

  it('says that it is simulated, and follows from its seed', () => {
    expect(simulatedIndex(SEED).simulated).toBe(true);
    const moves = (seed) => Array.from({ length: 16 }, (_, tick) => simulatedIndex(seed).move(tick)).join(' ');
    expect(moves(SEED)).toMatchInlineSnapshot(`"0 -1 -2 -1 -1 0 -1 0 0 0 -1 0 0 0 2 0"`);
    expect(moves(toWord(52))).not.toBe(moves(SEED));
  });

  it('is symmetric, and one move says nothing of the next', () => {
    const draws =
      (...numbers) =>
      () =>
        numbers.shift();
    expect([walkStep(draws(0.9, 0, 0.49), 1), walkStep(draws(0.9, 0, 0.5), 1)]).toEqual([-2, 2]);
    const moves = walk(SEED);
    const mean = (of) => moves.reduce((sum, move, index) => sum + of(move, moves.at(index - 1)), 0) / moves.length;
    expect(Math.abs(mean((move) => move))).toBeLessThan(0.03);
    expect(Math.abs(mean((move, previous) => move * previous))).toBeLessThan(0.03);
    expect(mean((move) => move ** 2)).toBeCloseTo(1 + 1 / 12, 1);
  });
});

describe('a position', () => {
  it('compounds tick by tick, floored, and closes for its value', () => {
    expect([[1], [1, 0], [1, 0, -2]].map((moves) => value(ride(open(bankWith(800)), ...moves)))).toEqual([
      1131, 1131, 415,
    ]);
    const closed = close(ride(open(bankWith(800), { side: 'short' }), 1, 0, -2));
    expect(closed.receipts.at(-1)).toMatchObject({ source: 'market', kind: 'burned', amount: 764, balance: 764 });
    expect(closed.account).toMatchObject({ positions: [], pockets: [] });
    expect(() => close(closed)).toThrow(ClosedPositionError);
  });

  it('takes no part in ticks from before it opened', () => {
    const feed = scripted(9, 9, 1);
    const late = open(at(bankWith(800), 2400, { feed }), {}, feed);
    expect(msUntilNextChange(late.account, feed)).toBe(600);
    expect(value(at(late, 3000, { feed }))).toBe(1131);
  });

  it('is wiped out while its owner is away, and the timer runs from that moment', () => {
    const feed = scripted(0, 0, -40, 40);
    const later = (ms) => at(open(bankWith(800)), ms, { feed });
    expect(later(3 * SECOND).receipts.at(-1)).toMatchObject({ kind: 'burned', amount: 0, note: 'Wiped out long' });
    expect([312_999, 313_000, DAY].map((ms) => later(ms).account.balance)).toEqual([0, 100, 800]);
  });

  it('cannot be taken back, or through a tick twice, by the clock', () => {
    const feed = scripted(-1);
    const lost = at(open(bankWith(800)), SECOND, { feed });
    expect([at(lost, 0, { feed }), at(at(lost, 0, { feed }), SECOND, { feed })].map(value)).toEqual([468, 468]);
  });

  it('is paid in full when it reaches the limit', () => {
    const rich = ride(open(bankWith(800)), ...Array(60).fill(40));
    expect(rich.account).toMatchObject({ balance: 800 * 2 ** 17, positions: [] });
    expect(rich.receipts.at(-1).note).toBe('Closed long at the limit');
  });

  it('runs beside up to four others, and opens once for one id', () => {
    const five = ['a', 'b', 'c', 'd', 'e'].reduce(
      (books, id, place) => open(books, { id, stake: 100, side: place % 2 ? 'short' : 'long' }),
      bankWith(800),
    );
    expect(value(ride(five, 1))).toBe(3 * 141 + 2 * 58);
    expect(() => open(five, { stake: 1 })).toThrow('At most 5 positions');
    expect(() => open(bankWith(POSITION_LIMIT), { stake: POSITION_LIMIT })).toThrow('below 1000000.00 jbits');
    const one = open(bankWith(800));
    expect(open(one)).toBe(one);
    expect(() => parseAccount({ ...one.account, pockets: [] })).toThrow('a market position has no stake');
  });

  it('is not opened again by the same order after the bank is reloaded, or by its id on other terms', () => {
    const reloaded = { ...open(bankWith(2000)), receipts: [] };
    expect(open(reloaded)).toBe(reloaded);
    for (const other of [{ side: 'short' }, { reserved: true }, { stake: 1 }])
      expect(() => open(reloaded, other)).toThrow(ReceiptConflictError);
    const closed = close(open(bankWith(800)));
    expect(open(closed)).toBe(closed);
  });

  it('waits for a feed that is late', () => {
    const late = { ...scripted(), move: () => undefined };
    expect(() => open(bankWith(800), {}, late)).toThrow(StaleIndexError);
    const waiting = at(open(bankWith(800)), 2 * SECOND, { feed: late });
    expect(() => close(waiting)).toThrow(StaleIndexError);
    expect(close(ride(waiting, -1, -1)).account.balance).toBe(274);
  });

  it('can be studied under other rules', () => {
    const rules = { hasTimer: false, multiplierOf: () => 0 };
    expect(
      holdings(passTimeUnder(rules, open(bankWith(800)), { now: START + DAY, awake: 0 }, scripted()).account),
    ).toBe(0);
  });

  it('closes when it is worth exactly a million jbits', () => {
    const stake = POSITION_LIMIT / 2;
    const open = openPosition(bankWith(stake), { id: 'p', side: 'long', reserved: false, stake }, scripted());
    expect(applyTick(open, 40, towerMultiplier).account).toMatchObject({ positions: [], balance: POSITION_LIMIT });
  });
});

describe('the reserve regime', () => {
  const reserve = (books) => inPlay(books.account, 'reserve');
  const won = close(ride(open(bankWith(1000), { stake: 1000, reserved: true }), 40));

  it('holds a quarter of a gain, only if it was chosen', () => {
    expect([won.account.balance, reserve(won)]).toEqual([1750, 250]);
    expect(reserve(close(ride(open(bankWith(800), { reserved: true }), 1)))).toBe(82);
    expect(reserve(close(ride(open(bankWith(800)), 40)))).toBe(0);
  });

  it('deletes a loss', () => {
    const lost = close(ride(open(bankWith(800), { reserved: true }), -1));
    expect(lost.receipts.at(-1)).toMatchObject({ kind: 'burned', amount: 468 });
    expect(holdings(lost.account)).toBe(468);
  });

  it('releases 1 jbit an hour until it is empty', () => {
    const later = (ms) => at(won, SECOND + ms);
    expect([HOUR_MS - 1, HOUR_MS, 2 * HOUR_MS, 3 * HOUR_MS, DAY].map((ms) => reserve(later(ms)))).toEqual([
      250, 150, 50, 0, 0,
    ]);
    expect(nextRelease(later(2.25 * HOUR_MS).account)).toEqual({ amount: 50, inMs: 0.75 * HOUR_MS });
    expect(msUntilNextChange(won.account, scripted())).toBe(HOUR_MS);
    expect(later(DAY + 5).account).toMatchObject({ balance: 2000, pockets: [], releaseProgress: 0 });
  });

  it('holds a single cent of a gain of four, and owes it back', () => {
    const { account } = holdBack(bankWith(800), 'held', 4);
    expect(inPlay(account, 'reserve')).toBe(1);
    expect(nextRelease(account)).toEqual({ amount: 1, inMs: HOUR_MS });
  });

  it('names a release after the number of its receipt, so that no id comes twice', () => {
    const released = runReserve(holdBack(bankWith(800), 'held', 400), HOUR_MS);
    expect(released.receipts.at(-1)).toMatchObject({ number: 4, id: 'reserve:4' });
  });
});
