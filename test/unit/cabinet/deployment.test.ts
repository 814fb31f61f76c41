import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

// The gates check the local server. This holds the deployed site to the same headers.
it('deploys the gallery build with open framing, an open manifest and no rewrite', () => {
  const { buildCommand, headers, rewrites } = JSON.parse(readFileSync('vercel.json', 'utf8'));
  const headersOf = (path) =>
    headers
      .filter(({ source }) => new RegExp(`^${source}$`).test(path))
      .flatMap((rule) => rule.headers.map(({ key, value }) => `${key}: ${value}`));
  const framing = 'Content-Security-Policy: frame-ancestors *';
  expect(headersOf('/')).toEqual([framing]);
  expect(headersOf('/game.manifest.json')).toEqual([framing, 'Access-Control-Allow-Origin: *']);
  expect([buildCommand.endsWith('--mode gallery'), rewrites]).toEqual([true, undefined]);
});
