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

/** Such as `+0.41 ± 0.07`. */
export function formatEstimate({ mean, high }: Estimate, decimals = 2): string {
  return `${mean > 0 ? '+' : ''}${mean.toFixed(decimals)} ± ${(high - mean).toFixed(decimals)}`;
}
