import { expect, it } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };

// Each name here is promised to every later release: add with care, and never remove one.
it('exports exactly what it promises', async () => {
  const lines = [];
  for (const [subpath, target] of Object.entries(manifest.exports)) {
    const source = target.default?.replace('./dist', '../../../src').replace(/js$/, 'ts');
    const names = source ? Object.keys(await import(source)).sort() : [];
    lines.push(subpath, ...names.map((name) => `  ${name}`));
  }
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('exports.txt');
});
