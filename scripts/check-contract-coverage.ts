// solidity-coverage reports but has no threshold of its own.
import { readFileSync, rmSync } from 'node:fs';

type Summary = Record<string, Record<'lines' | 'branches', { total: number; covered: number }>>;

const { total, ...files }: Summary = JSON.parse(readFileSync('build/coverage-contracts/coverage-summary.json', 'utf8'));
rmSync('coverage.json', { force: true });

const gaps = Object.entries(files).flatMap(([file, counts]) =>
  (['lines', 'branches'] as const)
    .filter((kind) => counts[kind].covered < counts[kind].total)
    .map((kind) => `${file}: ${counts[kind].covered} of ${counts[kind].total} ${kind} are covered.`),
);
if (total.lines.total === 0) gaps.push('No contract was measured.');
console.log(
  gaps.join('\n') ||
    `All ${total.lines.total} lines and ${total.branches.total} branches of the contracts are covered.`,
);
process.exitCode = gaps.length > 0 ? 1 : 0;
