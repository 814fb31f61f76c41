import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { readVectors } from '../support/vectors.ts';

const scratch = mkdtempSync(join(tmpdir(), 'replay-package-'));
const tarball = () =>
  join(
    scratch,
    readdirSync(scratch).find((file) => file.endsWith('.tgz')),
  );
// vitest sets NODE_ENV to "test", which would make the site a development build.
const { NODE_ENV, ...env } = process.env;
const run = (cwd, command, args, input) => execFileSync(command, args, { cwd, env, input, encoding: 'utf8' });
const runModule = (cwd, source) => run(cwd, process.execPath, ['--input-type=module'], source);
const tool = (name) => join(process.cwd(), 'node_modules/.bin', name);

function installInEmptyFolder(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private":true,"type":"module"}');
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source]);
  return folder;
}

/** Each `js` block of the manual, with what its `console.log(...); // comments` say it prints. */
function manualExamples() {
  return [
    'README.md',
    ...readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => `docs/${file}`),
  ].flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/^```(?:js|ts)\n(.*?)^```/gms)].map(([, source], index) => ({
      name: `${page}, example ${index + 1}`,
      source,
      prints: [...source.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`).join(''),
    })),
  );
}

beforeAll(() => run('.', 'npm', ['pack', '--silent', '--pack-destination', scratch]));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each([
  ['tarball', tarball],
  ['git', () => `git+${pathToFileURL(process.cwd())}#${run('.', 'git', ['rev-parse', 'HEAD']).trim()}`],
])('installed in an empty folder from %s', (name, source) => {
  let folder, bin;

  beforeAll(() => {
    folder = installInEmptyFolder(name, source());
    bin = join(folder, 'node_modules/.bin/replay-casino');
  });

  it('imports and settles a round', () => {
    const [{ record, result }] = readVectors('settle');
    const script = `import { settle } from 'replay-casino/replay';
      console.log(String(settle(${JSON.stringify(record)}, ${record.wager}n, '${record.word}').payout));`;
    expect(runModule(folder, script).trim()).toBe(result.payout);
    expect(JSON.parse(run(folder, bin, ['settle'], JSON.stringify(record)))).toMatchObject(result);
  });

  it('serves the game', async () => {
    const server = spawn(bin, ['play', '--port', '0'], { cwd: folder });
    onTestFinished(() => server.kill());
    const [url] = String(await once(server.stdout, 'data')).match(/http:\S+/);
    const [, script] = (await (await fetch(url)).text()).match(/<script type="module"[^>]* src="([^"]+)"/);
    for (const path of [script, 'game.manifest.json', 'poker/', 'blackjack/', 'bank/', 'verify/']) {
      expect((await fetch(new URL(path, url))).status, path).toBe(200);
    }
  });

  it('brings no build tool', () => {
    const tools = ['hardhat', 'vite', 'wrangler', 'miniflare', 'solc', 'react', 'ethers'];
    expect(tools.filter((tool) => existsSync(join(folder, 'node_modules', tool)))).toEqual([]);
  });
});

describe('the tarball', () => {
  const folder = join(scratch, 'tarball');
  const installed = join(folder, 'node_modules/replay-casino');

  it('passes publint and are-the-types-wrong', () => {
    expect(run('.', tool('publint'), ['--strict', tarball()])).toContain('All good');
    const { analysis } = JSON.parse(
      run('.', tool('attw'), [tarball(), '--profile', 'esm-only', '--no-definitely-typed', '--format', 'json']),
    );
    expect(analysis.types).toEqual({ kind: 'included' });
  });

  it('holds the Solidity sources with all that they import, and none of the local casino', () => {
    const sources = readdirSync(join(installed, 'contracts'), { recursive: true }).filter((file) =>
      file.endsWith('.sol'),
    );
    expect(sources).toEqual(expect.arrayContaining(['Replay.sol', 'TableEscrow.sol', 'Jbit.sol']));
    expect(sources.filter((file) => file.startsWith('local'))).toEqual([]);
    for (const file of sources.map((source) => join(installed, 'contracts', source))) {
      for (const [, path] of readFileSync(file, 'utf8').matchAll(/ from "(.+)";/g)) {
        expect(
          existsSync(path.startsWith('.') ? join(file, '..', path) : join(folder, 'node_modules', path)),
          path,
        ).toBe(true);
      }
    }
  });

  it('bundles the paytable alone to under 5 KB gzipped', async () => {
    const entry = join(folder, 'paytable.js');
    writeFileSync(entry, "export { PAYTABLE, formatPrice, payoutOf, priceOf } from 'replay-casino/replay';");
    const options = { write: false, lib: { entry, formats: ['es'] } };
    const [{ output }] = await build({ configFile: false, logLevel: 'error', root: folder, build: options });
    expect(output[0].imports).toEqual([]);
    const bytes = gzipSync(output[0].code).length;
    console.log(`The paytable bundles to ${bytes} bytes gzipped.`);
    expect(bytes).toBeLessThan(5000);
  });

  it.each(manualExamples())('runs $name', ({ source, prints }) => {
    expect(prints).not.toBe('');
    expect(runModule(folder, source)).toBe(prints);
  });
});
