import { expect, it } from 'vitest';
import { wagerWithin } from '../../../src/bridge/limits.ts';

it.each([
  ['96.03 exactly', { board: '8-5', ticket: 'four-down' }, 950_300n],
  ['2.101666…, taken as 2.1017', { board: '7-6', ticket: 'struck-first' }, 11_017n],
])('limits a wager to the basis point, at a price of %s', (_, bet, profitOn10000) => {
  expect(wagerWithin(profitOn10000 * 1000n, bet)).toBe(10_000_000n);
  expect(wagerWithin(profitOn10000 * 1000n - 1n, bet)).toBe(9_999_999n);
});
