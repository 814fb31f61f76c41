import { type Estimate, Sample } from '../sample.ts';

/** The mean and interval of each figure over independent runs. */
export function estimateEach<Name extends string>(runs: readonly Record<Name, number>[]): Record<Name, Estimate> {
  const entries = (Object.keys(runs[0]) as Name[]).map((name) => {
    const sample = new Sample();
    for (const run of runs) sample.add(run[name]);
    return [name, sample.estimate()];
  });
  return Object.fromEntries(entries);
}

/** An estimate of a level, which needs no sign. */
export function formatLevel({ mean, high }: Estimate, decimals = 2): string {
  return `${mean.toFixed(decimals)} ± ${(high - mean).toFixed(decimals)}`;
}
