import { describe, expect, it, vi } from 'vitest';
import { MINTING_CASES, studyMinting } from '../../../src/studies/economy/minting.ts';
import { REGIMES, studyRegime } from '../../../src/studies/economy/regime.ts';
import { runCli } from '../../support/cli.ts';

describe('simulate minting', () => {
  const { cases } = studyMinting({ seed: 1, players: 40, hours: 1 });
  const find = (economy, volatility = 1) =>
    cases.find((row) => row.economy === economy && row.volatility === volatility);

  it('prints only where the timer meets a market', () => {
    expect(find('no market').printed).toMatchObject({ mean: 0, high: 0 });
    expect(find('no timer').timer.high).toBe(0);
    expect(find('tower and timer').timer.low).toBeGreaterThan(find('flat 1:1 and timer').timer.high);
  });

  it('accounts for a flat market’s whole result by rounding', () => {
    const { rounding, luck } = find('flat 1:1 and timer');
    expect(rounding.high).toBeLessThan(-0.2);
    expect(luck.mean).toBeCloseTo(0, 2);
  });

  it('prints more as volatility rises, but never faster than the timer runs', () => {
    expect(find('tower and timer', 10).timer.low).toBeGreaterThan(find('tower and timer', 0.25).timer.high);
    expect(Math.max(...cases.map(({ timer }) => timer.mean))).toBeLessThan(3600 / 310);
  });
});

describe('simulate regime', () => {
  const [zeroSum, zeroSumTimer, reserve, reserveTimer] = studyRegime({ seed: 1, populations: 5, players: 20 }).regimes;

  it('keeps a zero-sum market’s supply to the cent, through the shock too', () => {
    expect(new Set(zeroSum.supplyOverTime.flatMap(({ supply }) => [supply.low, supply.high]))).toEqual(new Set([8]));
    expect(zeroSum.richestAfterShock.low).toBeGreaterThan(zeroSum.richest.high);
    expect([zeroSum.reserve.mean, zeroSumTimer.supply.low > 8]).toEqual([0, true]);
  });

  it('deletes supply under the reserve regime when most are wrong', () => {
    for (const regime of [reserve, reserveTimer]) {
      expect(regime.reserve.low).toBeGreaterThan(0);
      expect(regime.supplyAfterShock.mean).toBeLessThan(0.8 * regime.supply.mean);
    }
  });
});

describe.each([
  ['minting', studyMinting, { players: 2, hours: 1 }, /tower and timer +1 +\+\d+\.\d\d ± /],
  ['regime', studyRegime, { populations: 2, players: 10 }, /supply, jbits a player +8\.00 ± 0\.00/],
])('the %s command', (name, study, sizes, row) => {
  const args = ['simulate', name, ...Object.entries(sizes).flatMap(([option, size]) => [`--${option}`, String(size)])];

  it('gives the same figures for the same seed, and others for another', () => {
    const [printed] = runCli([...args, '--seed', '7', '--json']).json();
    expect(printed).toEqual(study({ ...sizes, seed: 7 }));
    expect({ ...study({ ...sizes, seed: 8 }), seed: 7 }).not.toEqual(printed);
  });

  it('prints a table', () => expect(runCli(args).stdout).toMatch(row));
});

it('the studies report each step of their progress', () => {
  const [minting, regime] = [{ advance: vi.fn() }, { advance: vi.fn() }];
  studyMinting({ seed: 1, players: 2, hours: 1 }, minting);
  studyRegime({ seed: 1, populations: 2, players: 10 }, regime);
  expect(minting.advance).toHaveBeenCalledTimes(2 * MINTING_CASES.length);
  expect(regime.advance).toHaveBeenCalledTimes(2 * REGIMES.length);
});
