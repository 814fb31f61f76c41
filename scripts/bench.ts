// Runs each benchmark in scripts/bench, or those named, one at a time and each in a fresh process.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';

const folder = join(import.meta.dirname, 'bench');
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`);
const failed = (asked.length > 0 ? asked : known).filter(
  (name) =>
    spawnSync(process.execPath, ['--import', 'tsx', join(folder, `${name}.ts`)], { stdio: 'inherit' }).status !== 0,
);
console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}.` : '\nEvery limit is kept.');
process.exitCode = failed.length > 0 ? 1 : 0;
