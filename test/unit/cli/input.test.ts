import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readWhole } from '../../../src/cli/input.ts';
import { CLI, runCli } from '../../support/cli.ts';

const utf16 = (text) => Buffer.from(text, 'utf16le');

it.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', utf16],
  ['UTF-16BE', (text) => utf16(text).swap16()],
])('reads %s, short or long, with or without a byte-order mark', async (_, encode) => {
  const folder = mkdtempSync(join(tmpdir(), 'input-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'saved.json');
  for (const text of ['', '{}', `{"name":"${'é–牌🂡'.repeat(20_000)}"}`]) {
    for (const mark of ['', '\ufeff']) {
      writeFileSync(file, encode(mark + text));
      expect(await readWhole(file, 1e6)).toBe(text);
    }
  }
});

it.each([
  ['array-with-null', ['result', 'Line 1: A record must be a JSON object, starting with "{".', 'result', 'result']],
  ['array-cut-off', ['result', 'result', 'Line 1: The file is cut off: its array has no closing bracket.']],
])('answers every record of %s.json, and exits 1', (name, lines) => {
  const { json, status } = runCli(['settle'], readFileSync(`test/vectors/${name}.json`));
  expect(json().map((line) => ('payout' in line ? 'result' : line.error))).toEqual(lines);
  expect(status).toBe(1);
});

it.runIf(existsSync('/dev/full'))('reports a full disk in one line', () => {
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  expect(spawnSync(process.execPath, [...CLI, 'paytable'], { stdio, encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: 'error: Cannot write the output: the disk is full.\n',
  });
});
