import type { Progress } from '../studies/sample.ts';

const QUIET_START_MS = 1000;

/** Shows how far a long run has come, on standard error, so that it never mixes with the result. */
export function startProgress(label: string, total: number): Progress & { finish(): void } {
  const { stderr } = process;
  const showFrom = performance.now() + QUIET_START_MS;
  // A terminal redraws one line; a log gets a line for each tenth.
  const stride = stderr.isTTY ? 1 : 10;
  let done = 0;
  let reached = 0;
  return {
    advance(steps = 1) {
      done += steps;
      const percent = Math.floor((100 * done) / total / stride) * stride;
      if (percent === reached) return;
      reached = percent;
      if (performance.now() >= showFrom)
        stderr.write(stderr.isTTY ? `\r${label} ${percent}%` : `${label} ${percent}%\n`);
    },
    finish() {
      if (stderr.isTTY) stderr.write('\r\u001b[K');
    },
  };
}
