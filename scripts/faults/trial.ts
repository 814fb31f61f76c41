import { Worker } from 'node:worker_threads';
import type { Suite } from './suites.ts';

/** A request to run a suite on the scratch copy as it now stands. */
export interface Trial {
  readonly suite: Suite;
  /** Past this much CPU time the code is in an endless loop. */
  readonly cpuLimitMs: number;
}

export interface Finding {
  readonly outcome: 'passed' | 'failed' | 'hung' | 'uncompilable' | 'timed out';
  /** The test that failed, or the compiler's complaint. */
  readonly detail?: string;
}

export type Reply = Finding & { readonly cpuMs: number };

/** A wall-clock timeout says more about the machine than about the fault. */
export function failure(test: string, message = ''): Finding {
  const outcome = /timed out|timeout/i.test(message) && !message.startsWith('expected') ? 'timed out' : 'failed';
  return { outcome, detail: `${test}: ${message.split('\n')[0]}` };
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** How a runner ends itself when it has hung. */
export const HANG_SIGNAL = 'SIGALRM';

/** The chain traces each step, so a contract's endless loop can fill the machine's memory before it runs out of gas. */
const MEMORY_GROWTH_LIMIT = 2e9;

// A thread of its own, since an endless loop never yields to a timer.
const WATCHDOG = `
  let limits = null;
  require('node:worker_threads').parentPort.on('message', (message) => (limits = message));
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if (limits && ((user + system) / 1000 > limits.cpuMs || process.memoryUsage.rss() > limits.bytes)) {
      process.kill(process.pid, '${HANG_SIGNAL}');
    }
  }, 200);
`;

/** Answers the parent's trials until it goes away. */
export function serveTrials(run: (suite: Suite) => Promise<Finding>): void {
  const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [] });
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ suite, cpuLimitMs }: Trial) => {
    const began = cpuMs();
    watchdog.postMessage({ cpuMs: began + cpuLimitMs, bytes: process.memoryUsage.rss() + MEMORY_GROWTH_LIMIT });
    const finding = await run(suite);
    watchdog.postMessage(null);
    process.send?.({ ...finding, cpuMs: cpuMs() - began } satisfies Reply);
  });
  process.send?.('ready');
}
