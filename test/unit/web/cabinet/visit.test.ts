import { expect, it } from 'vitest';
import { durationText, graphOf, recordRound, startVisit } from '../../../../src/web/cabinet/game/visit.ts';

const visitOf = (payouts) =>
  payouts.reduce(
    (visit, payout, index) => recordRound(visit, { status: 'settled', wager: 10n, payout }, 1000 * (index + 1)),
    startVisit(0),
  );

it('totals the rounds that it is given, and leaves a refund out', () => {
  const visit = recordRound(visitOf([0n, 35n]), { status: 'cashed-out', wager: 20n, payout: 8n }, 9000);
  expect(visit).toMatchObject({ rounds: 3, staked: 40n, returned: 43n, playedMs: 9000, nets: [0, -10, 15, 3] });
  expect(recordRound(visit, { status: 'refunded', wager: 20n, payout: 20n }, 9500)).toBe(visit);
});

it('counts five minutes of a long pause as time played', () => {
  expect(recordRound(visitOf([0n]), { status: 'settled', wager: 1n, payout: 0n }, 86_400_000).playedMs).toBe(301_000);
});

it('words a duration in its two largest units', () => {
  expect([999, 59_999, 725_000, 3_600_000, 7_399_000].map(durationText)).toEqual([
    '0 s',
    '59 s',
    '12 min 5 s',
    '1 h 0 min',
    '2 h 3 min',
  ]);
});

it('draws an empty visit as a level line', () => {
  expect(graphOf(startVisit(0).nets, 2, 9)).toEqual({
    zeroRow: 4,
    columns: Array(2).fill({ top: 4, bottom: 4, ahead: true }),
  });
});

it('stretches a short visit into joined steps', () => {
  const { zeroRow, columns } = graphOf(visitOf([0n, 40n]).nets, 6, 4);
  expect(zeroRow).toBe(2);
  expect(columns.map(({ top, bottom, ahead }) => `${top}${bottom}${ahead ? '+' : '-'}`).join(' ')).toBe(
    '22+ 22+ 23- 33- 03+ 00+',
  );
});

it('keeps the peak and the trough of a long visit in amounts too large for a float', () => {
  const payouts = Array.from({ length: 500 }, (_, index) => (index === 251 ? 10n ** 30n : 0n));
  const { columns } = graphOf(visitOf(payouts).nets, 7, 20);
  expect([Math.min(...columns.map(({ top }) => top)), Math.max(...columns.map(({ bottom }) => bottom))]).toEqual([
    0, 19,
  ]);
});
