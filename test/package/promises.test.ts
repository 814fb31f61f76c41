// Socket clients and stored tables of earlier releases are tested in test/service, and stored banks in test/unit/web.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { promisedBy } from '../../scripts/support/promised.ts';
import { run, runModule } from './support.ts';

const { folder, installed } = inject('packed');
const promised = new Set(await promisedBy(installed));
const statusOf = (args, input) => spawnSync(join(folder, 'node_modules/.bin/replay-casino'), args, { input }).status;

describe.each(readdirSync('test/fixtures/releases'))('the tarball, against the release %s', (file) => {
  const release = JSON.parse(readFileSync(`test/fixtures/releases/${file}`, 'utf8'));

  it('keeps every export, field, argument count, command, flag, ABI entry, source path and route', () => {
    expect(release.promised.filter((line) => !promised.has(line))).toEqual([]);
  });

  it.each(release.programs)('runs the program of $name, which prints the same', ({ source, prints }) => {
    expect(runModule(folder, source)).toBe(prints);
  });

  it('is tested on stored data that nobody has edited', () => {
    const paths = Object.keys(release.fixtures);
    const hashes = run('.', 'git', ['hash-object', ...paths])
      .trim()
      .split('\n');
    expect(Object.fromEntries(paths.map((path, index) => [path, hashes[index]]))).toEqual(release.fixtures);
  });
});

describe('the command line', () => {
  it.each(['receipt', 'poker-log', 'blackjack-log', 'bank-statement'])('verifies a %s of version 1', (name) => {
    expect(statusOf(['verify', `test/fixtures/${name}-v1.json`])).toBe(0);
  });

  it('keeps its exit statuses: 1 for what it refuses, and 2 for a mistake in the call', () => {
    const receipt = JSON.parse(readFileSync('test/fixtures/receipt-v1.json', 'utf8'));
    const calls = [[['verify', '-'], JSON.stringify({ ...receipt, payout: '1' })], [['settle'], '{}'], [['nonsense']]];
    expect(calls.map((call) => statusOf(...call))).toEqual([1, 1, 2]);
  });
});
