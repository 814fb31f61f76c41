import { type ChildProcess, fork } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Fault, plant } from './fault.ts';
import type { Suite } from './suites.ts';
import { type Finding, HANG_SIGNAL, type Reply, type Trial } from './trial.ts';

const COPIED = 'contracts scripts src test build/artifacts hardhat.config.ts package.json tsconfig.json'.split(' ');
/** A run has hung once it has used this many times the CPU time of a cold run without a fault. */
const HANG_FACTOR = 3;
const LEAST_HANG_MS = 2500;

function nextReply(child: ChildProcess): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const ended = (code: number, signal: string) => {
      if (signal === HANG_SIGNAL) resolve({ outcome: 'hung', cpuMs: Number.NaN });
      else reject(new Error(`The test runner died (${signal ?? code}).`));
    };
    child.once('exit', ended).once('message', (reply: Reply) => {
      child.off('exit', ended);
      resolve(reply);
    });
  });
}

/** A throwaway copy of the tree, in which faults are planted and tests are run. */
export class Scratch {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'replay-faults-')));
  readonly #runners = new Map<string, ChildProcess>();
  readonly #cleanCpuMs = new Map<Suite, number>();

  constructor(checkout: string) {
    for (const path of COPIED.filter((path) => existsSync(join(checkout, path)))) {
      cpSync(join(checkout, path), join(this.#root, path), { recursive: true });
    }
    symlinkSync(join(checkout, 'node_modules'), join(this.#root, 'node_modules'), 'junction');
  }

  /** What a suite makes of a fault. Throws if the suite does not pass without it. */
  async test(fault: Fault, suite: Suite): Promise<Finding> {
    const cleanCpuMs = this.#cleanCpuMs.get(suite) ?? (await this.#runClean(suite));
    const path = join(this.#root, fault.file);
    const source = readFileSync(path, 'utf8');
    writeFileSync(path, plant(source, fault));
    try {
      const cpuLimitMs = Math.max(LEAST_HANG_MS, HANG_FACTOR * cleanCpuMs);
      return await this.#run({ suite, cpuLimitMs });
    } finally {
      writeFileSync(path, source);
    }
  }

  remove(): void {
    for (const runner of this.#runners.values()) runner.kill('SIGKILL');
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }

  async #runClean(suite: Suite): Promise<number> {
    const { outcome, detail, cpuMs } = await this.#run({ suite, cpuLimitMs: Number.MAX_VALUE });
    if (outcome !== 'passed') throw new Error(`The tests do not pass even without a fault: ${detail ?? outcome}`);
    this.#cleanCpuMs.set(suite, cpuMs);
    return cpuMs;
  }

  async #run(trial: Trial): Promise<Reply> {
    const script = `scripts/faults/${trial.suite.builds ? 'hardhat' : 'vitest'}-runner.ts`;
    let runner = this.#runners.get(script);
    if (!runner) {
      // CI turns off Hardhat's telemetry.
      runner = fork(script, {
        cwd: this.#root,
        execArgv: ['--expose-gc', '--import', 'tsx'],
        env: { ...process.env, CI: 'true' },
      });
      this.#runners.set(script, runner);
      await nextReply(runner);
    }
    runner.send(trial);
    const reply = await nextReply(runner);
    if (reply.outcome === 'hung') this.#runners.delete(script);
    return reply;
  }
}
