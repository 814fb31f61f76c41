import { execFile, spawn, spawnSync } from 'node:child_process';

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

/** `runCli` for a test whose own process runs a server that the program calls. */
export function runCliAsync(args, input = '') {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [...CLI, ...args], (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

export function spawnCli(args) {
  return spawn(process.execPath, [...CLI, ...args]);
}

export const toJsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
