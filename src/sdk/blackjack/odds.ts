import type { Card } from '../cards/card.ts';
import { JBIT } from '../cents.ts';
import { BLACKJACK, isNatural, pointsOf, totalOf } from './hand.ts';

/** The next hit is safe with chance `safe / outOf` and busts with chance `bust / outOf`, in lowest terms. */
export interface HitOdds {
  readonly safe: number;
  readonly bust: number;
  readonly outOf: number;
}

export type Side = 'safe' | 'bust';

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/**
 * The exact chances of a hit. `unseen` is the rest of the shoe and the hole card, in any order.
 *
 * Every pair of a hole card that gives the dealer no natural and another card to come next is equally likely.
 * Each such hole card pairs with every busting card but itself.
 */
export function hitOdds(hand: readonly Card[], upCard: Card, unseen: readonly Card[]): HitOdds {
  const { points, soft } = totalOf(hand);
  const busts = (card: Card) => !soft && points + pointsOf(card) > BLACKJACK;
  const holes = unseen.filter((card) => !isNatural([upCard, card]));
  const pairs = holes.length * (unseen.length - 1);
  const bustingPairs = holes.length * unseen.filter(busts).length - holes.filter(busts).length;
  const common = gcd(pairs, bustingPairs);
  return { safe: (pairs - bustingPairs) / common, bust: bustingPairs / common, outOf: pairs / common };
}

/** The cents that a right call returns, its price included: 1/p jbits, floored. */
export function callReturn(odds: HitOdds, side: Side): number {
  return Math.floor((JBIT * odds.outOf) / odds[side]);
}
