// Records what a built checkout of a release promises. "npm run test:package" holds every later package to it.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { examplesIn } from './support/manual.ts';
import { promisedBy } from './support/promised.ts';

const [checkout] = process.argv.slice(2);
if (!checkout) {
  console.error('Usage: npm run record-release -- BUILT_CHECKOUT');
  process.exit(2);
}

const git = (...args: string[]) => execFileSync('git', args, { cwd: checkout, encoding: 'utf8' }).trim();
const fixtures = git('ls-files', '--format=%(path) %(objectname)', 'test/fixtures').split('\n');
const record = {
  promised: await promisedBy(checkout),
  programs: examplesIn(checkout),
  fixtures: Object.fromEntries(fixtures.map((line) => line.split(' '))),
};
const file = join(import.meta.dirname, `../test/fixtures/releases/${git('rev-parse', '--short=7', 'HEAD')}.json`);
writeFileSync(file, `${JSON.stringify(record, null, 2)}\n`);
console.log(`Wrote ${record.promised.length} promises to ${file}.`);
