import { describe, expect, it } from 'vitest';
import { loserPoints } from '../../../../src/sdk/replay/board.ts';
import * as replay from '../../../../src/sdk/replay/index.ts';
import { menuOf } from '../../../../src/sdk/replay/paytable.ts';
import { naiveMasks, naiveWins } from '../../../support/paths.ts';

const { BOARDS, PAYTABLE, TICKETS, formatPrice, listingOf, maxWagerOf, payoutOf, priceOf } = replay;
const top = { board: '8-5', ticket: 'four-down' };

describe('the paytable', () => {
  it('has the published counts', () => {
    const rows = BOARDS.map((board) => [replay.pathCount(board), ...menuOf(board).map(({ count }) => count)]);
    expect(rows).toEqual([
      [1716, 792, 429, 1287, 715, 286, 78],
      [1287, 495, 572, 715, 286, 78, 13],
      [715, 220, 429, 286, 78, 13],
      [286, 66, 208, 78, 13],
      [78, 12, 65, 13, 1],
    ]);
  });

  it('lists exactly the tickets that win on 1% of paths, counted one by one', () => {
    const counted = BOARDS.flatMap((board) => {
      const masks = naiveMasks(loserPoints(board));
      const wins = (ticket) => masks.filter((mask) => naiveWins(ticket, mask)).length;
      return TICKETS.map((ticket) => ({ board, ticket, count: wins(ticket), paths: masks.length }));
    });
    expect(PAYTABLE).toEqual(counted.filter(({ count, paths }) => count / paths >= 0.01));
  });

  it('returns exactly 97% on every ticket', () => {
    for (const listing of PAYTABLE) {
      const wager = BigInt(100 * listing.count);
      expect(payoutOf(listing, wager) * BigInt(listing.count) * 100n).toBe(97n * wager * BigInt(listing.paths));
    }
  });

  it('shows prices rounded half up from the exact fraction', () => {
    expect(formatPrice(priceOf(top))).toBe('96.03');
    expect(formatPrice(priceOf({ board: '8-5', ticket: 'three-down' }))).toBe('16.01');
    expect(formatPrice({ numerator: 160049n, denominator: 10000n })).toBe('16.00');
  });

  it('rounds payouts down', () => {
    expect([0n, 1n, 20n, 100n].map((wager) => payoutOf(top, wager))).toEqual([0n, 96n, 1920n, 9603n]);
  });

  it('takes a wager exactly as long as its payout fits uint128', () => {
    for (const listing of PAYTABLE) {
      const most = maxWagerOf(listing);
      expect(payoutOf(listing, most)).toBeLessThan(2n ** 128n);
      expect(((most + 1n) * 97n * BigInt(listing.paths)) / BigInt(100 * listing.count)).toBeGreaterThanOrEqual(
        2n ** 128n,
      );
      expect(() => payoutOf(listing, most + 1n)).toThrow(replay.WagerOutOfRangeError);
    }
    expect(() => payoutOf(top, -1n)).toThrow('A wager of -1 is out of range');
  });

  it('refuses what is not on sale', () => {
    expect(() => listingOf({ board: '9-4', ticket: 'four-down' })).toThrow(
      new replay.UnlistedTicketError('four-down is not sold on 9-4: it wins on 1 of 715 paths, under 1%.'),
    );
    expect(() => listingOf({ board: '8-5', ticket: 'five-down' })).toThrow(replay.UnlistedTicketError);
    expect(() => listingOf({ board: '12-1', ticket: 'came-back' })).toThrow(replay.UnknownBoardError);
  });

  it('reads names as people type them', () => {
    expect(['8–5', ' 8 - 5 ', '8−5'].map(replay.parseBoard)).toEqual(['8-5', '8-5', '8-5']);
    expect(['FOUR DOWN', 'Four_Down', 'four–down '].map(replay.parseTicket)).toEqual(Array(3).fill('four-down'));
    expect(() => replay.parseBoard('5-8')).toThrow('"5-8" is not a board');
  });
});
