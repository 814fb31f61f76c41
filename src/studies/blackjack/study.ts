import { PRICES, STAKES } from '../../sdk/blackjack/action.ts';
import { netOf, type Round } from '../../sdk/blackjack/round.ts';
import type { Card } from '../../sdk/cards/card.ts';
import { JBIT } from '../../sdk/cents.ts';
import type { Random } from '../random.ts';
import { type Estimate, type Progress, Sample } from '../sample.ts';
import { BUYERS } from './buyers.ts';
import { basicRounds, playOut } from './rounds.ts';

/** Rounds from one shoe depend on each other, so the interval is taken over runs that span many shoes. */
export const RUN = 100;

const endOf = (states: readonly Round[]) => states[states.length - 1];

/** The player's gain per round, in percent of the first stake. */
export function returnOfBasicStrategy(deck: readonly Card[], rounds: number, random: Random, progress: Progress) {
  const runs = new Sample();
  let played = 0;
  let cents = 0;
  for (const states of basicRounds(deck, rounds, random)) {
    cents += netOf(endOf(states), 0);
    if (++played % RUN !== 0) continue;
    runs.add((100 * cents) / (RUN * JBIT));
    cents = 0;
    progress.advance(RUN);
  }
  return runs.estimate();
}

interface Worth {
  readonly buyer: string;
  readonly price: number;
  /** In jbits: what one purchase brings in before its price. */
  readonly byStake: readonly { readonly stake: number; readonly worth: Estimate }[];
}

/** Plays each round with and without each purchase, from the same shoe, and measures the difference. */
export function worthOfInformation(deck: readonly Card[], rounds: number, random: Random, progress: Progress): Worth[] {
  const samples = BUYERS.map(() => STAKES.map(() => new Sample()));
  for (const states of basicRounds(deck, rounds, random)) {
    for (const [index, { item, buysAt, use }] of BUYERS.entries()) {
      const decision = states.slice(0, -1).find(buysAt);
      if (decision === undefined) continue;
      const informed = endOf(playOut(use(decision)));
      // Play scales with the stake; a call's return does not.
      const called = informed.payments.find(({ reason }) => reason === 'right call')?.amount ?? 0;
      const stakesGained = (netOf(informed, 0) + PRICES[item] - called - netOf(endOf(states), 0)) / JBIT;
      for (const [column, stake] of STAKES.entries())
        samples[index][column].add((stakesGained * stake + called) / JBIT);
    }
    progress.advance();
  }
  return BUYERS.map(({ name, item }, index) => ({
    buyer: name,
    price: PRICES[item] / JBIT,
    byStake: STAKES.map((stake, column) => ({ stake: stake / JBIT, worth: samples[index][column].estimate() })),
  }));
}
