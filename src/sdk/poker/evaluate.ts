import { type Card, isCard, RANK_WORDS } from '../cards/card.ts';
import { NotFiveCardsError } from './errors.ts';
import { ACE, categoryOf, type Strength, strengthOf, tiebreakOf } from './strength.ts';

const CATEGORIES = [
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

const PLURALS = RANK_WORDS.map((word) => (word === 'six' ? 'sixes' : `${word}s`));

/** By category, from the first two tie-breaking ranks. */
const NAMERS: readonly ((top: number, next: number) => string)[] = [
  (top) => `High card, ${RANK_WORDS[top]}`,
  (top) => `Pair of ${PLURALS[top]}`,
  (top, next) => `Two pair, ${PLURALS[top]} and ${PLURALS[next]}`,
  (top) => `Three ${PLURALS[top]}`,
  (top) => `Straight, ${RANK_WORDS[top]} high`,
  (top) => `Flush, ${RANK_WORDS[top]} high`,
  (top, next) => `Full house, ${PLURALS[top]} over ${PLURALS[next]}`,
  (top) => `Four ${PLURALS[top]}`,
  (top) => (top === ACE ? 'Royal flush' : `Straight flush, ${RANK_WORDS[top]} high`),
];

export function handName(strength: Strength): string {
  return NAMERS[categoryOf(strength)](tiebreakOf(strength, 0), tiebreakOf(strength, 1));
}

/**
 * Ranks and names five cards.
 * @throws {NotFiveCardsError}
 * @example evaluateHand(['Ah', '2d', '3c', '4s', '5h'].map(parseCard)).name // 'Straight, five high'
 */
export function evaluateHand(cards: readonly Card[]): Evaluation {
  const real = new Set(cards.filter(isCard));
  if (cards.length !== 5 || real.size !== 5) throw new NotFiveCardsError('A hand is five different cards of Deck 51.');
  const strength = strengthOf(cards);
  return { strength, category: CATEGORIES[categoryOf(strength)], name: handName(strength) };
}
