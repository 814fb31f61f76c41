import { STAKES } from '../../sdk/blackjack/action.ts';

const [LEAST] = STAKES;

/** The stakes nearest to those wanted that the balance covers. Empty when it covers none. */
export function affordable(wanted: readonly number[], balance: number): number[] {
  const [first, second] = wanted;
  const within = (most: number) => STAKES.filter((stake) => stake <= most).slice(-1);
  if (second === undefined || balance < 2 * LEAST) return within(Math.min(first, balance));
  const [stake] = within(Math.min(first, balance - LEAST));
  return [stake, ...within(Math.min(second, balance - stake))];
}
