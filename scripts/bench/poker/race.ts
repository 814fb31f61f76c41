import { percentile } from '../../support/bench.ts';

const WARM_UPS = 3;
const ROUNDS = 9;

function perSecond(count: number, work: () => void): number {
  const start = performance.now();
  work();
  return (1000 * count) / (performance.now() - start);
}

/** Times two jobs of `count` items in alternation, so that both meet the same load. Gives medians. */
export function race(count: number, ourJob: () => void, theirJob: () => void) {
  const rounds = Array.from({ length: WARM_UPS + ROUNDS }, () => ({
    ours: perSecond(count, ourJob),
    theirs: perSecond(count, theirJob),
  })).slice(WARM_UPS);
  const median = (figure: (round: (typeof rounds)[number]) => number) => percentile(rounds.map(figure), 0.5);
  return {
    ours: median(({ ours }) => ours),
    theirs: median(({ theirs }) => theirs),
    ratio: median(({ ours, theirs }) => ours / theirs),
  };
}
