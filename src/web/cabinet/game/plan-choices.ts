import type { AutoplayPlan } from './autoplay.ts';

/** What each line of the autoplay sheet steps through. Amounts are counted in stakes, and 0 means not set. */
const OPTIONS = {
  rounds: [10, 25, 50, 100, 5],
  lossLimit: [0, 5, 10, 20, 50, 100, 1, 2],
  profitStop: [0, 1, 2, 5, 10, 20, 50],
  winStop: [0, 2, 5, 10, 20, 50],
};

export type PlanChoices = Readonly<Record<keyof AutoplayPlan, number>>;

export const OPENING_CHOICES: PlanChoices = { rounds: 10, lossLimit: 0, profitStop: 0, winStop: 0 };

export function stepChoice(choices: PlanChoices, name: keyof PlanChoices): PlanChoices {
  const options = OPTIONS[name];
  return { ...choices, [name]: options[(options.indexOf(choices[name]) + 1) % options.length] };
}

export function planOf({ rounds, lossLimit, profitStop, winStop }: PlanChoices, stake: bigint): AutoplayPlan {
  const amount = (stakes: number) => BigInt(stakes) * stake;
  return {
    rounds,
    lossLimit: amount(lossLimit),
    profitStop: amount(profitStop) || null,
    winStop: amount(winStop) || null,
  };
}
