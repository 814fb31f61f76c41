import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function run(file, args, options = {}) {
  return new Promise((done) => {
    execFile(process.execPath, [...file, ...args], { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const script = (name, ...args) => run(['--import', 'tsx', `scripts/${name}.ts`], args);

/** The launcher in forge's npm package ends with status 0 whatever forge did, so tests must read its output. */
export const forge = (args, cwd) => run([resolve('node_modules/@foundry-rs/forge/bin.mjs')], args, { cwd });
