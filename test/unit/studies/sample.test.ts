import { expect, it } from 'vitest';
import { seededRandom } from '../../../src/studies/random.ts';
import { formatEstimate, Sample } from '../../../src/studies/sample.ts';

it('repeats random numbers for a seed and a stream, and for no other', () => {
  const first = (...key) => seededRandom(...key).bigBelow(2n ** 128n);
  expect(first(1, 'a')).toBe(first(1, 'a'));
  expect(new Set([first(1, 'a'), first(2, 'a'), first(1, 'b')]).size).toBe(3);
});

it('gives a mean with its 95% interval', () => {
  const sample = new Sample();
  for (const value of [2, 4, 4, 4, 5, 5, 7, 9]) sample.add(value);
  expect(sample.estimate().high).toBeCloseTo(5 + 1.96 * Math.sqrt(32 / 7 / 8), 10);
  expect(formatEstimate(sample.estimate())).toBe('+5.00 ± 1.48');
});
