import { formatTable } from '../../src/cli/output.ts';

/** One measured figure, with the bound that it must keep if it has one. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly atMost?: number;
  readonly atLeast?: number;
}

function holds({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return value <= atMost && value >= atLeast;
}

function describeTarget({ atMost, atLeast, unit }: Figure): string {
  if (atMost !== undefined) return `<= ${atMost} ${unit}`;
  return atLeast === undefined ? '' : `>= ${atLeast} ${unit}`;
}

/** Prints a benchmark's figures. A miss makes the process exit non-zero. */
export function report(title: string, figures: readonly Figure[]): void {
  const rows = figures.map((figure) => {
    const target = describeTarget(figure);
    const value = figure.value.toLocaleString('en-US', { maximumSignificantDigits: 4 });
    return [figure.name, `${value} ${figure.unit}`, target, holds(figure) ? target && 'ok' : 'MISS'];
  });
  console.log(`\n${formatTable([[title, 'measured', 'target', ''], ...rows])}`);
  if (!figures.every(holds)) process.exitCode = 1;
}

/** The value that `fraction` of the samples do not exceed. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(fraction * samples.length) - 1];
}
