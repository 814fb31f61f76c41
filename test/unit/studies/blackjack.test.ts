import { describe, expect, it } from 'vitest';
import { pointsOf } from '../../../src/sdk/blackjack/hand.ts';
import { moveValues } from '../../../src/studies/blackjack/expectation.ts';
import { basicMove, DECK_52 } from '../../../src/studies/blackjack/rounds.ts';
import { runCli, toJsonLines } from '../../support/cli.ts';
import { readVectors } from '../../support/vectors.ts';
import { play } from '../sdk/blackjack/support/rounds.ts';

describe('basic strategy', () => {
  it.each([
    ['Ts 7d 6h 9d', [], 'hit'],
    ['Ts 6d 6h 9d', [], 'stand'],
    ['2s 6d 3h 9d', [], 'hit'],
    ['Ts Ad 7h 9d', [], 'stand'],
    ['6s Ad 5h 9d', [], 'double'],
    ['2s 6d 4h 9d 5s', ['hit'], 'hit'],
    ['As 4d 7h 9d', [], 'double'],
    ['As 4d 2h 9d 5s', ['hit'], 'stand'],
    ['As 9d 7h 9h', [], 'hit'],
    ['8s Td 8h 9d', [], 'split'],
    ['8s Td 8h 9d 8d 2s', ['split'], 'hit'],
    ['7s Td 7h 9d', [], 'stand'],
    ['9s 7d 9h 9d', [], 'stand'],
    ['5s 6d 5h 9d', [], 'double'],
  ])('on %s after %j is to %s', (names, actions, move) => {
    expect(basicMove(play(names, actions))).toBe(move);
  });
});

describe("the buyers' model", () => {
  const endless = [0, ...Array(9).fill(1 / 13), 4 / 13];
  const surely = (points) => endless.map((_, index) => Number(index === points));

  it('has the known values of an endless shoe', () => {
    const sixteen = moveValues([10, 6], 10, endless, endless);
    expect(sixteen.stand).toBeCloseTo(-0.5404, 4);
    expect(sixteen.hit).toBeCloseTo(-0.5398, 4);
    expect(moveValues([6, 5], 6, endless, endless).double).toBeCloseTo(0.6674, 4);
  });

  it('uses a known next card, also as the card that the dealer would draw', () => {
    const tenNext = moveValues([10, 6], 6, surely(10), endless);
    expect([tenNext.hit, tenNext.double]).toEqual([-1, -2]);
    expect(tenNext.stand).toBeGreaterThan(moveValues([10, 6], 6, surely(5), endless).stand);
  });
});

describe('the command line', () => {
  it('plays every vector', () => {
    const vectors = readVectors('blackjack');
    const run = runCli(['blackjack'], toJsonLines(vectors.map(({ record }) => record)));
    expect(run.json()).toMatchObject(vectors.map(({ result, refusedAt }) => result ?? { refusedAt }));
    expect(run.status).toBe(1);
  });

  it('studies both decks and every kind of information at every stake', () => {
    expect(DECK_52.filter((card) => pointsOf(card) === 2)).toHaveLength(4);
    const [{ decks, information }] = runCli(['simulate', 'blackjack', '--rounds', '20000', '--json']).json();
    expect(decks.map(({ cards }) => cards)).toEqual([51, 52]);
    for (const { percent } of decks) {
      expect(Math.abs(percent.mean)).toBeLessThan(2.5);
      // A round's result has a standard deviation of about 1.15 stakes.
      expect(percent.high - percent.mean).toBeCloseTo((196 * 1.15) / Math.sqrt(20_000), 0);
    }
    const [odds, call, peek] = information.map(({ byStake }) => byStake.map(({ worth }) => worth));
    expect(odds[3].high).toBeLessThan(1);
    expect(call[0].mean).toBeCloseTo(1, 0);
    expect(call[3]).toEqual(call[0]);
    expect(peek[0].low).toBeGreaterThan(0.2);
    expect(peek[3].mean).toBeCloseTo(8 * peek[0].mean);
  });
});
