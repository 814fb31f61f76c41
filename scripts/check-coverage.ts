// The floor under the code that signs and sends. No one suite reaches all of it, so this joins their reports.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';

const FOLDERS = ['src/client', 'src/protocol', 'src/chain'];
const FLOOR_PERCENT = { lines: 95, branches: 90 };

/** Istanbul's format: how often each statement ran, and each arm of each branch. */
interface FileCoverage {
  readonly statementMap: Record<string, { start: { line: number } }>;
  readonly s: Record<string, number>;
  readonly b: Record<string, number[]>;
}

function readReport(suite: string): Map<string, FileCoverage> {
  const files: Record<string, FileCoverage> = JSON.parse(
    readFileSync(`build/coverage/${suite}/coverage-final.json`, 'utf8'),
  );
  return new Map(Object.entries(files).map(([path, file]) => [relative('.', path).replaceAll('\\', '/'), file]));
}

const linesOf = ({ statementMap }: FileCoverage) => Object.values(statementMap).map(({ start }) => start.line);
const linesRun = (file?: FileCoverage) => (file ? linesOf(file).filter((_, statement) => file.s[statement] > 0) : []);
const armsRun = (file?: FileCoverage) => Object.values(file?.b ?? {}).flatMap((arms) => arms.map((runs) => runs > 0));
const percent = (ran: boolean[]) => (ran.length === 0 ? 100 : (100 * ran.filter(Boolean).length) / ran.length);

const [unit, service, hardhat] = ['unit', 'service', 'hardhat'].map(readReport);

/** For each line that holds a statement, and for each branch, whether a test ran it. */
function measure(path: string, file: FileCoverage) {
  const run = new Set([file, service.get(path), hardhat.get(path)].flatMap(linesRun));
  const inService = armsRun(service.get(path));
  const inVitest = armsRun(file).map((ran, arm) => ran || inService[arm] === true);
  // c8 divides a file into other branches than vitest does. The two cannot be added, so the better one counts.
  const inHardhat = armsRun(hardhat.get(path));
  return {
    path,
    lines: [...new Set(linesOf(file))].map((line) => run.has(line)),
    branches: inHardhat.length > 0 && percent(inHardhat) > percent(inVitest) ? inHardhat : inVitest,
  };
}

for (const folder of FOLDERS) {
  const files = [...unit].filter(([path]) => path.startsWith(`${folder}/`)).map((entry) => measure(...entry));
  for (const kind of ['lines', 'branches'] as const) {
    const all = files.flatMap((file) => file[kind]);
    const floor = FLOOR_PERCENT[kind];
    console.log(`${folder}: ${percent(all).toFixed(1)}% of ${all.length} ${kind} are covered. The floor is ${floor}%.`);
    if (all.length > 0 && percent(all) >= floor) continue;
    process.exitCode = 1;
    for (const file of files.filter((file) => percent(file[kind]) < floor)) {
      console.log(`  ${file.path}: ${percent(file[kind]).toFixed(1)}%`);
    }
  }
}
