import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pagesIn } from '../../scripts/support/manual.ts';
import { brokenLinksIn } from '../support/links.ts';

it.each(pagesIn('.'))('every link in %s leads somewhere', (page) => {
  expect(brokenLinksIn(page)).toEqual([]);
});

it('the manual has at most 20,000 words, as wc counts them', () => {
  const words = pagesIn('.').flatMap((page) => readFileSync(page, 'utf8').match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(20_000);
});
