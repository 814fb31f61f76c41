import { type Card, DECK_SIZE, parseCard } from '../cards/card.ts';

/** By the number of spots: a shoe with fewer cards is replaced. A round can need at most 21 and 30. */
const FEWEST_CARDS: Readonly<Record<number, number>> = { 1: 24, 2: 30 };

/** Whether a shoe with `left` cards must be replaced before a deal to this many spots. */
export function needsShuffle(left: number, spots: number): boolean {
  return left < FEWEST_CARDS[spots];
}

/** Reads card names joined by spaces. */
export function parseCards(names: string): Card[] {
  return names.split(' ').map(parseCard);
}

/** A whole shoe that starts with the cards shown. Odds do not depend on the order of the rest, so it replays alike. */
export function shoeStartingWith(shown: readonly Card[]): Card[] {
  return [...new Set([...shown, ...Array(DECK_SIZE).keys()])];
}
