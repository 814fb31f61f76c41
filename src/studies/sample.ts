const Z_95 = 1.96;

/** A mean with its 95% interval, by the normal approximation. */
export interface Estimate {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
  readonly count: number;
}

/** Gathers independent observations in constant memory (Welford's method). */
export class Sample {
  #count = 0;
  #mean = 0;
  #squares = 0;

  add(value: number): void {
    const step = value - this.#mean;
    this.#mean += step / ++this.#count;
    this.#squares += step * (value - this.#mean);
  }

  /** Needs at least two observations. */
  estimate(): Estimate {
    const margin = Z_95 * Math.sqrt(this.#squares / (this.#count - 1) / this.#count);
    return { mean: this.#mean, low: this.#mean - margin, high: this.#mean + margin, count: this.#count };
  }
}

/** An estimate of a level, which needs no sign. */
export function formatLevel({ mean, high }: Estimate, decimals = 2): string {
  return `${mean.toFixed(decimals)} ± ${(high - mean).toFixed(decimals)}`;
}

/** An estimate of a change, such as `+0.41 ± 0.07`. */
export function formatEstimate(estimate: Estimate, decimals = 2): string {
  return `${estimate.mean > 0 ? '+' : ''}${formatLevel(estimate, decimals)}`;
}

/** The mean and interval of each figure over independent runs. */
export function estimateEach<Name extends string>(runs: readonly Record<Name, number>[]): Record<Name, Estimate> {
  const entries = (Object.keys(runs[0]) as Name[]).map((name) => {
    const sample = new Sample();
    for (const run of runs) sample.add(run[name]);
    return [name, sample.estimate()];
  });
  return Object.fromEntries(entries);
}

/** A long study calls this as it goes, so that its caller can show how far it has come. */
export interface Progress {
  advance(steps?: number): void;
}
