import { formatTable } from '../../src/cli/output.ts';

/**
 * One measured figure. `atMost` and `atLeast` are limits, and a figure outside them fails a release. `target` is an
 * upper bound that is only printed, for figures that depend too much on the machine to decide a release.
 */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly target?: number;
  readonly atMost?: number;
  readonly atLeast?: number;
}

function keepsLimit({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return value <= atMost && value >= atLeast;
}

function rowOf(figure: Figure): string[] {
  const { name, value, unit, target, atMost, atLeast } = figure;
  const bound = (sign: string, amount?: number) => (amount === undefined ? '' : `${sign} ${amount} ${unit}`);
  const bounds = [bound('<=', target), bound('<=', atMost) || bound('>=', atLeast)];
  const verdict = value > (target ?? Infinity) ? 'over target' : bounds.some(Boolean) ? 'ok' : '';
  const measured = `${value.toLocaleString('en-US', { maximumSignificantDigits: 4 })} ${unit}`;
  return [name, measured, ...bounds, keepsLimit(figure) ? verdict : 'FAIL'];
}

/** Prints a benchmark's figures. One that breaks its limit makes the process exit non-zero. */
export function report(title: string, figures: readonly Figure[]): void {
  console.log(`\n${formatTable([[title, 'measured', 'target', 'limit', ''], ...figures.map(rowOf)])}`);
  if (!figures.every(keepsLimit)) process.exitCode = 1;
}

/** The value that `fraction` of the samples do not exceed. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(fraction * samples.length) - 1];
}
