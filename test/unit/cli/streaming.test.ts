import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { readVectors } from '../../support/vectors.ts';

const RECORDS = 100_000;
const HEAP_MB = 48;

it('streams 100,000 records through a heap that could not hold them', async () => {
  const vectors = readVectors('settle');
  const lines = vectors.map(({ record }) => `${JSON.stringify({ ...record, note: 'x'.repeat(400) })}\n`);
  expect(RECORDS * Math.min(...lines.map((line) => line.length))).toBeGreaterThan(HEAP_MB * 2 ** 20);

  const cli = spawn(process.execPath, [
    `--max-old-space-size=${HEAP_MB}`,
    '--import',
    'tsx',
    'src/cli/main.ts',
    'settle',
  ]);
  const exited = once(cli, 'exit');
  Readable.from(Array.from({ length: RECORDS }, (_, index) => lines[index % lines.length])).pipe(cli.stdin);
  let right = 0;
  for await (const line of createInterface(cli.stdout)) {
    if (JSON.parse(line).payout === vectors[right % vectors.length].result.payout) right++;
  }
  expect([right, ...(await exited)]).toEqual([RECORDS, 0, null]);
});
