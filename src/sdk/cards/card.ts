import { RuleError } from '../errors.ts';

/** A card's place in the unshuffled Deck 51: 0 is `2d`, 1 is `2h`, 2 is `2s`, 3 is `3c`, and 50 is `As`. */
export type Card = number;

export const DECK_SIZE = 51;
/** Indexed by {@link rankOf}. */
export const RANKS = '23456789TJQKA';
/** Indexed by {@link suitOf}. */
const SUITS = 'cdhs';
export const RANK_WORDS = 'two three four five six seven eight nine ten jack queen king ace'.split(' ');
const SUIT_WORDS = ['clubs', 'diamonds', 'hearts', 'spades'];

/** A text names no card of Deck 51. */
export class UnknownCardError extends RuleError {
  override name = 'UnknownCardError';
}

export function isCard(card: Card): boolean {
  return Number.isInteger(card) && card >= 0 && card < DECK_SIZE;
}

/** 0 for a two, up to 12 for an ace. */
export function rankOf(card: Card): number {
  return (card + 1) >> 2;
}

/** 0 for clubs, 1 for diamonds, 2 for hearts, 3 for spades. */
export function suitOf(card: Card): number {
  return (card + 1) & 3;
}

/**
 * The two-letter name, such as `Th`.
 * @throws {UnknownCardError}
 */
export function cardName(card: Card): string {
  if (!isCard(card)) throw new UnknownCardError(`${card} is not a card: they are numbered 0 to 50.`);
  return RANKS[rankOf(card)] + SUITS[suitOf(card)];
}

/** The name as it is spoken, such as `ten of hearts`. */
export function cardWords(card: Card): string {
  return `${RANK_WORDS[rankOf(card)]} of ${SUIT_WORDS[suitOf(card)]}`;
}

const CARDS_BY_NAME = new Map(Array.from({ length: DECK_SIZE }, (_, card) => [cardName(card).toLowerCase(), card]));

function findCard(text: string): Card | undefined {
  return CARDS_BY_NAME.get(text.trim().toLowerCase().replace(/^10/, 't'));
}

/** A name as {@link cardName} spells it. Text that names no card is left for the check that will refuse it. */
export function respellCard(text: string): string {
  const card = findCard(text);
  return card === undefined ? text : cardName(card);
}

/**
 * Reads a card's name in any letter case.
 * @throws {UnknownCardError}
 * @example parseCard('10H') === parseCard('Th')
 */
export function parseCard(text: string): Card {
  const card = findCard(text);
  if (card !== undefined) return card;
  if (text.trim().toLowerCase() === '2c') throw new UnknownCardError('Deck 51 has no 2 of clubs.');
  throw new UnknownCardError(
    `${JSON.stringify(text.slice(0, 20))} is not a card: write a rank (2 to 9, T, J, Q, K, A) and a suit (c, d, h, s).`,
  );
}

/** A copy in deck order, lowest first. */
export function sortCards(cards: readonly Card[]): Card[] {
  return [...cards].sort((a, b) => a - b);
}
