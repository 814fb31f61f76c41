import { type Card, RANKS, rankOf, suitOf } from '../../../cards/card.ts';
import { sum } from '../../seats.ts';
import { ACE, categoryOf, HIGH_CARD, QUADS, STRAIGHT, strengthOf, TRIPS } from '../../strength.ts';
import { LADDER } from './rules.ts';

const POSITIONS = [0, 1, 2, 3, 4];
const KING = RANKS.indexOf('K');

export function rungOf(cards: readonly Card[]): number {
  const strength = strengthOf(cards);
  return LADDER.filter((weakest) => strength >= weakest).length;
}

/** Riemann's only source of variety: 1 to 6, from the cards that it holds. */
export function dieOf(cards: readonly Card[]): number {
  return (sum(cards) % 6) + 1;
}

function isFourFlush(four: readonly Card[]): boolean {
  return four.every((card) => suitOf(card) === suitOf(four[0]));
}

/** For four different ranks. A run up to the ace can be filled at one end only. */
function isOpenStraight(four: readonly Card[]): boolean {
  const ranks = four.map(rankOf);
  const top = Math.max(...ranks);
  return top - Math.min(...ranks) === 3 && top < ACE;
}

/** In a hand with no pair, the position to throw to draw to a flush or else to an open straight. */
export function oddCardOut(cards: readonly Card[]): number | undefined {
  if (categoryOf(strengthOf(cards)) !== HIGH_CARD) return undefined;
  const without = (position: number) => cards.filter((_, index) => index !== position);
  return POSITIONS.find((one) => isFourFlush(without(one))) ?? POSITIONS.find((one) => isOpenStraight(without(one)));
}

function maskOf(cards: readonly Card[], thrown: readonly Card[]): number {
  return sum(thrown.map((card) => 1 << cards.indexOf(card)));
}

/** The plain draw, with no disguise: the cards to throw, lowest first. */
function spareCards(cards: readonly Card[]): Card[] {
  const category = categoryOf(strengthOf(cards));
  if (category >= STRAIGHT && category !== QUADS) return [];
  const odd = oddCardOut(cards);
  if (odd !== undefined) return [cards[odd]];
  const unpaired = cards
    .filter((card) => cards.filter((other) => rankOf(other) === rankOf(card)).length === 1)
    .sort((a, b) => a - b);
  return category === HIGH_CARD ? unpaired.slice(0, 4).filter((card) => rankOf(card) < KING) : unpaired;
}

export function plainDraw(cards: readonly Card[]): number {
  return maskOf(cards, spareCards(cards));
}

/** The plain draw, except that three of a kind keeps its better kicker, to look like two pair or a draw. */
export function disguisedDraw(cards: readonly Card[]): number {
  const spare = spareCards(cards);
  return maskOf(cards, categoryOf(strengthOf(cards)) === TRIPS ? spare.slice(0, 1) : spare);
}
