import { expect, test } from 'vitest';
import { playMatch } from '../../../src/studies/poker/match.ts';
import { OPPONENTS } from '../../../src/studies/poker/opponents.ts';
import { seededRandom } from '../../../src/studies/random.ts';
import { runCli, toJsonLines } from '../../support/cli.ts';
import { readVectors } from '../../support/vectors.ts';

test('`deck` prints the vectors', () => {
  const vectors = readVectors('deck');
  const run = runCli(['deck'], toJsonLines(vectors.map(({ record }) => record)));
  expect(run.json()).toEqual(vectors.map(({ result }) => result));
  expect(run.status).toBe(0);
});

test('`poker` prints the vectors, reads loosely typed records, and carries on past refused ones', () => {
  const vectors = [...readVectors('poker'), ...readVectors('poker-pokerkit')];
  const loose = ({ record }) => ({
    ...record,
    actions: record.actions.map((text) => text.replaceAll('T', '10').toUpperCase()),
  });
  const tooFew = { ...vectors[0].record, actions: [] };
  const run = runCli(['poker'], toJsonLines([tooFew, ...vectors.map(loose)]));
  const [first, ...rest] = run.json();
  expect(first).toEqual({ error: 'Line 1: Too few actions: seat 4 is still to act.' });
  expect(rest).toMatchObject(
    vectors.map(({ result, refusedAt }) => result ?? { error: expect.any(String), refusedAt }),
  );
  expect(run.status).toBe(1);
});

test('`simulate poker` reports every opponent at every size of table, and its seed repeats', () => {
  const [{ results }] = runCli(['simulate', 'poker', '--hands', '200', '--seed', '3', '--json']).json();
  expect(results.map(({ opponent, seats }) => [opponent, seats])).toEqual(
    Object.keys(OPPONENTS).flatMap((name) => [2, 3, 4, 5].map((seats) => [name, seats])),
  );
  const { mean, high } = results[0].jbitsPerHand;
  const table = runCli(['simulate', 'poker', '--hands', '200', '--seed', '3', '--seats', '2']).stdout;
  expect(table).toContain(`${mean.toFixed(2)} ± ${(high - mean).toFixed(2)}`);
});

// The thinner the edge, the more deals it takes to tell it from nothing.
const DEALS = {
  tight: 2000,
  'bluffs 2 when checked to': 8000,
  'bluffs 8 when checked to': 2000,
  'stands pat and bluffs': 15_000,
};

test.each(Object.keys(OPPONENTS))('heads-up, Riemann beats "%s", by more than its interval', (name) => {
  const match = { opponent: OPPONENTS[name], seats: 2, deals: DEALS[name] ?? 500, random: seededRandom(1, name) };
  expect(playMatch(match).low).toBeGreaterThan(0);
});
