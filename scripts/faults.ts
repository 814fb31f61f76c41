// Plants one fault at a time in a copy of the money code, and lists those that no test notices.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../src/cli/options.ts';
import { isEquivalent } from './faults/equivalent.ts';
import { type Fault, oneLine } from './faults/fault.ts';
import { Scratch } from './faults/scratch.ts';
import { findFaults, sample } from './faults/select.ts';
import { SUITES } from './faults/suites.ts';
import type { Finding } from './faults/trial.ts';
import { needsAttention, type Verdict, verdictOn } from './faults/verdict.ts';

const describe = ({ file, line, within, original, faulty }: Fault) =>
  oneLine(`${file}:${line} (${within}) ${original} -> ${faulty}`);

async function examine(scratch: Scratch, fault: Fault): Promise<Finding> {
  for (const suite of SUITES.filter(({ sources }) => sources.includes(fault.file))) {
    const finding = await scratch.test(fault, suite);
    if (finding.outcome !== 'passed') return finding;
  }
  return { outcome: 'passed' };
}

async function plantAll(faults: readonly Fault[]): Promise<void> {
  if (faults.some(({ file }) => file.endsWith('.sol')) && !existsSync('build/artifacts')) {
    throw new Error('The contracts have not been compiled. Run "npm run compile" first.');
  }
  const scratch = new Scratch(process.cwd());
  process.on('exit', () => scratch.remove());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

  const counts = new Map<Verdict, number>();
  const open: string[] = [];
  for (const [index, fault] of faults.entries()) {
    const { outcome, detail = outcome } = await examine(scratch, fault);
    const verdict = verdictOn(outcome, isEquivalent(fault));
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    console.log(`${index + 1}/${faults.length} ${verdict}: ${describe(fault)}`);
    if (outcome !== 'passed') console.log(`    ${oneLine(detail).slice(0, 200)}`);
    if (needsAttention(verdict)) open.push(`${verdict}: ${describe(fault)}`);
  }
  const totals = [...counts].map(([verdict, count]) => `${count} ${verdict}`).join(', ');
  console.log([`\n${faults.length} planted: ${totals}.`, ...open].join('\n'));
  process.exit(open.length > 0 ? 1 : 0);
}

await new Command('npm run faults --')
  .argument('[filters...]', 'parts of paths, such as sdk/replay, .sol or pots.ts:31')
  .option('--sample <n>', 'plant only so many, drawn at random', wholeNumber(1, 1e6))
  .option('--seed <n>', 'the seed of that draw', wholeNumber(0, 2 ** 32 - 1), 1)
  .option('--skip <n>', 'leave out the first so many, to carry on an interrupted run', wholeNumber(0, 1e6), 0)
  .option('--list', 'print the faults and plant none')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .action(async (filters: string[], options: { sample?: number; seed: number; skip: number; list?: boolean }) => {
    try {
      process.chdir(join(import.meta.dirname, '..'));
      const found = findFaults(filters);
      const faults = sample(found, options.sample ?? found.length, options.seed).slice(options.skip);
      if (options.list) console.log(faults.map(describe).join('\n'));
      else await plantAll(faults);
    } catch (error) {
      console.error((error as Error).message);
      process.exit(2);
    }
  })
  .parseAsync();
