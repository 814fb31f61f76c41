import { MalformedInputError } from '../errors.ts';
import { POINTS, pathCount } from './board.ts';
import { pathsByHits } from './counting.ts';
import type { CustomBet } from './custom-bet.ts';
import { toCustomBet } from './marks.ts';
import { type AnyBet, RETURN_PERCENT } from './paytable.ts';
import { quoteOf } from './quote.ts';

export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

/**
 * A ladder aims to climb on a share `climbing` of the paths, and to pay something on a share `paying`. `steepness` places
 * its top price, by ratio, between that of a ticket which pays all its rungs alike (0) and one which pays only its top (1).
 */
const SHAPES = {
  low: { climbing: 1 / 3, paying: 0.65, steepness: 0.35 },
  medium: { climbing: 1 / 3, paying: 0.5, steepness: 0.65 },
  high: { climbing: 1 / 6, paying: 1 / 6, steepness: 0.87 },
} satisfies Record<Risk, object>;

/** All the rungs that pay but do not beat the stake give back about this part of it, so that they read as one line. */
const CONSOLATION = 0.4;
/** A price below this is too near the stake to be offered as a gain. */
const LEAST_GAIN = 1.1;

/** So many paths make exactly these hits, and `tail` make these or more. */
interface Step {
  readonly hits: number;
  readonly paths: number;
  readonly tail: number;
}

/**
 * A ladder on a ticket's marks, whose prizes never fall as the hits rise. It is sold unless the marks leave no such
 * table, as when there are none or every path passes through `avoid`; `quoteOf` then says why.
 * @example formatPrice(priceOf(proposeLadder(lineOf('8-5', 0b0100101001010), 'high'))) // above 500
 */
export function proposeLadder(bet: AnyBet, risk: Risk): Required<CustomBet> {
  if (!RISKS.includes(risk)) throw new MalformedInputError(`A risk is low, medium or high, and not "${risk}".`);
  const { board, touch, avoid } = toCustomBet(bet);
  const flat = { board, touch, avoid, prizes: new Array<number>(POINTS).fill(1) };
  const steps = pathsByHits(flat)
    .map(({ paths }, hits, all) => ({ hits, paths, tail: sum(all.slice(hits).map((later) => later.paths)) }))
    .filter(({ paths }) => paths > 0);
  for (const prizes of tablesFor(steps, pathCount(board), risk)) {
    if (quoteOf({ ...flat, prizes }).sold) return { ...flat, prizes };
  }
  return flat;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** The table that suits the risk best, and after it those that give up more and more in order to be sold. */
function* tablesFor(steps: readonly Step[], paths: number, risk: Risk): Generator<number[]> {
  for (const name of RISKS.slice(0, RISKS.indexOf(risk) + 1).reverse()) {
    const { climbing, paying, steepness } = SHAPES[name];
    for (let extra = 0; extra < steps.length; extra++) {
      // A top prize that is too rare to be sold is shared with the rung below it.
      for (const rungs of [steps, withTopShared(steps)].filter(({ length }) => length > 0)) {
        const [paid, climbed] = [paying, climbing].map((share) => lowestOn(rungs, paths * share));
        const from = Math.max(0, climbed - extra);
        yield prizesFor(rungs.slice(paid, from), rungs.slice(from), paths, steepness);
      }
    }
  }
  // Where nearly every path reaches the top, any prize below it makes the ticket too likely.
  for (const { hits } of steps) yield new Array<number>(POINTS).fill(0).fill(1, hits);
}

function withTopShared(steps: readonly Step[]): Step[] {
  return steps.slice(0, -1).map((step, index) => (index === steps.length - 2 ? { ...step, paths: step.tail } : step));
}

/** The rung that is reached on about this many paths. It leaves three rungs to climb, where there are as many. */
function lowestOn(steps: readonly Step[], paths: number): number {
  const misses = steps.map(({ tail }) => Math.abs(tail - paths));
  const nearest = Math.min(misses.indexOf(Math.min(...misses)), steps.length - 3);
  // A game that hits nothing gets no prize, unless no other table is sold.
  const first = steps[0]?.hits === 0 ? 1 : 0;
  return Math.min(Math.max(nearest, first), steps.length - 1);
}

/** Prices each rung by a power of its rarity. The power is found by bisection, as the one that gives the top price. */
function prizesFor(consoled: readonly Step[], rungs: readonly Step[], paths: number, steepness: number): number[] {
  const [lowest, top] = [rungs[0], rungs[rungs.length - 1]];
  const left = RETURN_PERCENT / 100 - (CONSOLATION * sum(consoled.map((step) => step.paths))) / paths;
  const pricesAt = (power: number) => {
    const weights = rungs.map(({ tail }) => tail ** -power);
    const mean = sum(weights.map((weight, index) => weight * rungs[index].paths)) / paths;
    return weights.map((weight) => (weight * left) / mean);
  };
  const topPrice = (paths * RETURN_PERCENT) / 100 / (lowest.tail ** (1 - steepness) * top.tail ** steepness);
  let power = 0;
  for (let step = 4; step > 0.001; step /= 2) {
    if (pricesAt(power + step)[rungs.length - 1] < topPrice) power += step;
  }
  const prices = pricesAt(power);
  const firstPaid = consoled[0] ?? rungs[prices.findIndex((price) => price >= CONSOLATION)];
  // Tenths of the stake, to two digits, keep a link short. They are rounded down, so that scaling the table to its return
  // lifts each price, and a stake of 20 whole chips does not just miss a chip on the commonest rung.
  const prizes = new Array<number>(POINTS).fill(0).fill(10 * CONSOLATION, firstPaid.hits);
  for (const [index, price] of prices.entries()) {
    const unit = 10 ** Math.max(0, Math.floor(Math.log10(price)));
    const prize = unit * Math.floor((10 * price) / unit);
    const isGain = price >= LEAST_GAIN || rungs[index] === top;
    if (isGain) prizes.fill(Math.max(prize, prizes[POINTS - 1] + 1), rungs[index].hits);
  }
  return prizes;
}
