import { type Card, RANKS, rankOf, suitOf } from '../../../cards/card.ts';
import { ACE, categoryOf, HIGH_CARD, STRAIGHT, strengthOf } from '../../strength.ts';

const POSITIONS = [0, 1, 2, 3, 4];
const KING = RANKS.indexOf('K');

function maskWhere(cards: readonly Card[], thrown: (card: Card) => boolean): number {
  return cards.reduce((mask, card, position) => (thrown(card) ? mask | (1 << position) : mask), 0);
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

/** The positions that Riemann throws, as a mask. */
export function drawMask(cards: readonly Card[]): number {
  const category = categoryOf(strengthOf(cards));
  if (category >= STRAIGHT) return 0;
  if (category > HIGH_CARD) {
    return maskWhere(cards, (card) => cards.filter((other) => rankOf(other) === rankOf(card)).length === 1);
  }
  const odd = oddCardOut(cards);
  if (odd !== undefined) return 1 << odd;
  const best = Math.max(...cards);
  return maskWhere(cards, (card) => card !== best && rankOf(card) < KING);
}
