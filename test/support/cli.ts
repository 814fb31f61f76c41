import { spawn, spawnSync } from 'node:child_process';

export const CLI = ['--import', 'tsx', 'src/cli/main.ts'];

/** Runs the real program to its end. `json()` reads its output as JSON Lines. */
export function runCli(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...CLI, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const json = () =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, json };
}

export function spawnCli(args) {
  return spawn(process.execPath, [...CLI, ...args]);
}

export const toJsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
