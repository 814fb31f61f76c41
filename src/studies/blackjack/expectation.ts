import type { Move } from '../../sdk/blackjack/action.ts';
import { ACE, BLACKJACK, TEN } from '../../sdk/blackjack/hand.ts';
import { DEALER_STANDS_ON } from '../../sdk/blackjack/round.ts';

/** The chance of each card, indexed by its points from 1 to 10. Index 0 holds 0. */
export type Chances = readonly number[];

/** A hand as its points with aces as 1, and whether it holds an ace. */
type Holding = readonly [hard: number, hasAce: boolean];

const add = ([hard, hasAce]: Holding, points: number): Holding => [hard + points, hasAce || points === ACE];
const best = ([hard, hasAce]: Holding) => (hasAce && hard + 10 <= BLACKJACK ? hard + 10 : hard);
const holdingOf = (points: readonly number[]) => points.reduce(add, [0, false]);

function average(chances: Chances, value: (points: number) => number): number {
  return chances.reduce((sum, chance, points) => (chance === 0 ? sum : sum + chance * value(points)), 0);
}

function memoize<Args extends unknown[]>(work: (...args: Args) => number): (...args: Args) => number {
  const known = new Map<string, number>();
  return (...args) => {
    const key = String(args);
    if (!known.has(key)) known.set(key, work(...args));
    return known.get(key) as number;
  };
}

/**
 * What each move is worth, in stakes, to a player who believes that the next card follows `next` and that every other
 * card follows `later`. It only chooses moves: their results are measured on real shoes.
 */
export function moveValues(hand: readonly number[], up: number, next: Chances, later: Chances): Record<Move, number> {
  const holes = later.map((chance, points) => (up + points === ACE + TEN && [up, points].includes(ACE) ? 0 : chance));
  const dealerDraws = (mine: number, dealer: Holding, chances: Chances): number => {
    if (best(dealer) > BLACKJACK) return 1;
    if (best(dealer) >= DEALER_STANDS_ON) return Math.sign(mine - best(dealer));
    return average(chances, (points) => dealerDrawsOn(mine, add(dealer, points)));
  };
  const dealerDrawsOn = memoize((mine: number, dealer: Holding) => dealerDraws(mine, dealer, later));

  const stand = (mine: Holding, chances = later) => {
    if (best(mine) > BLACKJACK) return -1;
    return average(holes, (hole) => dealerDraws(best(mine), holdingOf([up, hole]), chances)) / average(holes, () => 1);
  };
  const standLater = memoize((mine: Holding) => stand(mine));
  const hit = (mine: Holding, chances = later): number => average(chances, (points) => playOn(add(mine, points)));
  const playOn = memoize((mine: Holding) => Math.max(standLater(mine), best(mine) < BLACKJACK ? hit(mine) : -1));
  const double = (mine: Holding, chances = later) => 2 * average(chances, (points) => standLater(add(mine, points)));
  const half = (chances: Chances) =>
    average(chances, (points) => {
      const mine = holdingOf([hand[0], points]);
      return hand[0] === ACE || best(mine) === BLACKJACK ? standLater(mine) : Math.max(playOn(mine), double(mine));
    });

  const mine = holdingOf(hand);
  return {
    hit: hit(mine, next),
    stand: stand(mine, next),
    double: double(mine, next),
    split: half(next) + half(later),
  };
}
