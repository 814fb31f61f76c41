// Runs the two economy studies with their default options, and rewrites the tables and charts of docs/economy.md.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import minting, { describeMinting } from '../src/cli/commands/simulate/minting.ts';
import regime, { describeRegime } from '../src/cli/commands/simulate/regime.ts';
import { studyMinting } from '../src/studies/economy/minting.ts';
import { studyRegime } from '../src/studies/economy/regime.ts';
import { drawLineChart, type LineChart } from './support/line-chart.ts';

const PAGE = 'docs/economy.md';

function publish(study: string, table: string, chart: LineChart): void {
  const block = new RegExp(`(\\$ npm run -s cli -- simulate ${study}\\n)[^\`]*`);
  const page = readFileSync(PAGE, 'utf8');
  if (!block.test(page)) throw new Error(`${PAGE} has no block for the output of "simulate ${study}".`);
  writeFileSync(
    PAGE,
    page.replace(block, (_, command) => `${command}${table}\n`),
  );
  mkdirSync('docs/images', { recursive: true });
  writeFileSync(`docs/images/${study}.svg`, drawLineChart(chart));
}

const minted = studyMinting(minting.opts());
const traded = minted.cases.filter(({ economy }) => economy !== 'no market');
// The chart shows every volatility, so the page's table needs only the bank's own.
const builtIn = minted.cases.filter(({ volatility }) => volatility === 1);
publish('minting', describeMinting({ ...minted, cases: builtIn }), {
  title: 'Jbits printed per player and hour, net of rounding',
  xTitle: 'volatility of the index, basis points a tick (log scale)',
  xTicks: [...new Set(traded.map(({ volatility }) => volatility))].map((points) => [Math.log(points), String(points)]),
  yStep: 2,
  lines: [...new Set(traded.map(({ economy }) => economy))].map((name) => ({
    name,
    points: traded
      .filter(({ economy }) => economy === name)
      .map((row) => ({ x: Math.log(row.volatility), y: row.printed })),
  })),
});

const compared = studyRegime(regime.opts());
publish('regime', describeRegime(compared), {
  title: 'Money supply, jbits a player',
  xTitle: 'hours',
  xTicks: [
    [0, '0'],
    [1, '1'],
    [2, '2'],
    [3, '3: most are wrong'],
    [4, '4'],
  ],
  yStep: 4,
  lines: compared.regimes.map(({ regime: name, supplyOverTime }) => ({
    name,
    points: supplyOverTime.map(({ hour, supply }) => ({ x: hour, y: supply })),
  })),
});
