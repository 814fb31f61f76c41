import { type Card, rankOf } from '../cards/card.ts';

export const BLACKJACK = 21;
export const ACE = 1;
export const TEN = 10;

/** One hand on a spot. A spot holds one, or two after a split. */
export interface Hand {
  readonly cards: readonly Card[];
  /** In cents, a double included. */
  readonly stake: number;
  /** Whether it is half of a split, and so can neither be a natural nor split again. */
  readonly split: boolean;
  /** Whether it stood, doubled or is a split ace. */
  readonly stood: boolean;
}

/** What cards add up to. `soft` means that an ace is counted as 11. */
export interface Total {
  readonly points: number;
  readonly soft: boolean;
}

/** How a hand fares against the dealer. */
export type Outcome = 'natural' | 'win' | 'push' | 'lose' | 'bust';

const POINTS_BY_RANK = [2, 3, 4, 5, 6, 7, 8, 9, TEN, TEN, TEN, TEN, ACE];
const HALF_STAKES_RETURNED: Record<Outcome, number> = { natural: 5, win: 4, push: 2, lose: 0, bust: 0 };

/** A card's points, with an ace as 1. */
export function pointsOf(card: Card): number {
  return POINTS_BY_RANK[rankOf(card)];
}

/**
 * The best total of some cards.
 * @example totalOf(['As', 'Ah', 'Ad', '6c'].map(parseCard)) // { points: 19, soft: true }
 */
export function totalOf(cards: readonly Card[]): Total {
  let hard = 0;
  let hasAce = false;
  for (const card of cards) {
    hard += pointsOf(card);
    hasAce ||= pointsOf(card) === ACE;
  }
  // Two aces at 11 would be 22, so at most one is ever raised.
  const soft = hasAce && hard + 10 <= BLACKJACK;
  return { points: soft ? hard + 10 : hard, soft };
}

export function isBust(cards: readonly Card[]): boolean {
  return totalOf(cards).points > BLACKJACK;
}

export function isNatural(cards: readonly Card[], split = false): boolean {
  return !split && cards.length === 2 && totalOf(cards).points === BLACKJACK;
}

/** Judges a hand against the dealer's final cards. */
export function outcomeOf(hand: Hand, dealer: readonly Card[]): Outcome {
  if (isBust(hand.cards)) return 'bust';
  if (isNatural(hand.cards, hand.split)) return isNatural(dealer) ? 'push' : 'natural';
  if (isBust(dealer)) return 'win';
  const lead = totalOf(hand.cards).points - totalOf(dealer).points;
  if (lead === 0) return 'push';
  return lead > 0 ? 'win' : 'lose';
}

/** The cents that a hand gets back, its stake included. */
export function returnedTo(hand: Hand, dealer: readonly Card[]): number {
  return (hand.stake * HALF_STAKES_RETURNED[outcomeOf(hand, dealer)]) / 2;
}
