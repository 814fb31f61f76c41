import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// vitest sets NODE_ENV to "test", which would make the site a development build.
export const env = { ...process.env, NODE_ENV: undefined };
export const run = (cwd, command, args, input?) => execFileSync(command, args, { cwd, env, input, encoding: 'utf8' });
export const runModule = (cwd, source) => run(cwd, process.execPath, ['--input-type=module'], source);
export const tool = (name) => join(process.cwd(), 'node_modules/.bin', name);

export function installInEmptyFolder(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private":true,"type":"module"}');
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source]);
  return folder;
}
