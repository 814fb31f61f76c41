import { NO_POINTS, type PointsPlayed } from '../../../sdk/replay/custom-bet.ts';
import { rungsOf } from '../../../sdk/replay/ladder.ts';
import { applyPrice, type Price } from '../../../sdk/replay/paytable.ts';
import { percentText } from '../game/amounts.ts';
import type { Ladder } from '../game/ladders.ts';
import { AVOIDED, type Face, type Rung } from '../render/face.ts';
import { pointsOf } from '../render/routes.ts';
import { hitsText, timesText } from './words.ts';

/** Payouts are rounded down, so on a small stake a price above 1 may only pay it back. */
const gains = (price: Price, wager: bigint) => applyPrice(price, wager) > wager;

/** A ladder's lines from the top down. Neighbours with one prize share a line. */
function ladderOf(ladder: Ladder, wager: bigint, soFar: PointsPlayed): Rung[] {
  const rungs = rungsOf(ladder, soFar);
  const lines: Rung[] = [];
  rungs.forEach(({ hits, chance, prize, price }, index) => {
    const same = prize === rungs[index - 1]?.prize ? lines.shift() : undefined;
    lines.unshift({
      // Where every path makes some hits, the line of no prize still starts at 0, which is where each game starts.
      from: same?.from ?? (index === 0 && prize === 0 ? 0 : hits),
      to: hits,
      chance: roundChance((same?.chance ?? 0) + chance),
      price: prize === 0 ? '0' : timesText(price),
      ink: prize === 0 ? 'red' : gains(price, wager) ? 'green' : 'amber',
    });
  });
  if (ladder.avoid === 0n) return lines;
  const chance = roundChance(lines.reduce((left, line) => left - line.chance, 1));
  return [...lines, { from: AVOIDED, to: AVOIDED, chance, price: '0', ink: 'red' }];
}

/** A sum of shares that is 0 or 1 must be exactly that. */
function roundChance(chance: number): number {
  return Math.abs(chance - Math.round(chance)) < 1e-9 ? Math.abs(Math.round(chance)) : chance;
}

export function spokenRung({ from, to, chance, price, ink }: Rung): string {
  const hits = from === AVOIDED ? 'A score marked never' : from === to ? hitsText(to) : `${from} to ${to} hits`;
  return `${hits}: ${ink === 'red' ? 'no prize' : price}, ${chance > 0 ? `chance ${percentText(chance)}` : 'out of reach'}.`;
}

/**
 * The best prize that is still in reach, the chance of any prize, and that of one above the stake. `enough` is the
 * number of hits from which every rung is above the stake, if there is one.
 */
export function outlookOf(ladder: Ladder, wager: bigint, soFar: PointsPlayed = NO_POINTS) {
  const rungs = rungsOf(ladder, soFar).filter(({ paths }) => paths > 0);
  const chanceOf = (some: typeof rungs) => roundChance(some.reduce((sum, { chance }) => sum + chance, 0));
  const [best] = rungs.toSorted((one, other) => other.prize - one.prize);
  return {
    best: best?.prize ? best : null,
    paying: chanceOf(rungs.filter(({ prize }) => prize > 0)),
    gaining: chanceOf(rungs.filter(({ price }) => gains(price, wager))),
    enough: rungs.at(1 + rungs.findLastIndex(({ price }) => !gains(price, wager)))?.hits,
  };
}

/** The ladder on the board, and where the game stands on it. Once a round is over, it has its opening chances again. */
export function climbOf(
  ladder: Ladder,
  wager: bigint,
  beats: Face['beats'],
  verdict: Face['verdict'],
): Pick<Face, 'ladder' | 'hits'> {
  const now = ladderOf(ladder, wager, pointsOf(beats ?? []));
  const isOut = now.some(({ from, chance }) => from === AVOIDED && chance === 1);
  const hits = !beats || verdict === 'stopped' ? null : isOut ? AVOIDED : (beats.at(-1)?.hits ?? 0);
  return { ladder: verdict ? ladderOf(ladder, wager, NO_POINTS) : now, hits };
}
