import { type Card, DECK_SIZE, RANK_WORDS } from '../cards/card.ts';
import { NotFiveCardsError } from './errors.ts';
import { categoryOf, type Strength, strengthOf, tiebreakOf } from './strength.ts';

export const CATEGORIES = [
  'high card',
  'pair',
  'two pair',
  'three of a kind',
  'straight',
  'flush',
  'full house',
  'four of a kind',
  'straight flush',
] as const;

/** What five cards are worth. */
export interface Evaluation {
  /** The higher wins, and equal strengths tie. */
  readonly strength: Strength;
  readonly category: (typeof CATEGORIES)[number];
  /** Such as `Full house, kings over fours`. */
  readonly name: string;
}

export function pluralRank(rank: number): string {
  return RANK_WORDS[rank] === 'six' ? 'sixes' : `${RANK_WORDS[rank]}s`;
}

export function handName(strength: Strength): string {
  const top = RANK_WORDS[tiebreakOf(strength, 0)];
  const first = pluralRank(tiebreakOf(strength, 0));
  const second = pluralRank(tiebreakOf(strength, 1));
  return [
    `High card, ${top}`,
    `Pair of ${first}`,
    `Two pair, ${first} and ${second}`,
    `Three ${first}`,
    `Straight, ${top} high`,
    `Flush, ${top} high`,
    `Full house, ${first} over ${second}`,
    `Four ${first}`,
    top === 'ace' ? 'Royal flush' : `Straight flush, ${top} high`,
  ][categoryOf(strength)];
}

/**
 * Ranks and names five cards.
 * @throws {NotFiveCardsError}
 * @example evaluateHand(['Ah', '2d', '3c', '4s', '5h'].map(parseCard)).name // 'Straight, five high'
 */
export function evaluateHand(cards: readonly Card[]): Evaluation {
  const real = new Set(cards.filter((card) => Number.isInteger(card) && card >= 0 && card < DECK_SIZE));
  if (cards.length !== 5 || real.size !== 5) throw new NotFiveCardsError('A hand is five different cards of Deck 51.');
  const strength = strengthOf(cards);
  return { strength, category: CATEGORIES[categoryOf(strength)], name: handName(strength) };
}
