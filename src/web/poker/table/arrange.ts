import { type Card, rankOf } from '../../../sdk/cards/card.ts';
import { seatsAfter } from '../../../sdk/poker/seats.ts';
import type { Scene } from './scene.ts';

// Clockwise from the viewer, by how many sit at the table.
const PLACES = [
  [],
  ['near'],
  ['near', 'far'],
  ['near', 'far-left', 'far-right'],
  ['near', 'left', 'far', 'right'],
  ['near', 'left', 'far-left', 'far-right', 'right'],
];

/** Spreads the taken seats round the table, in turn order. */
export function arrangeSeats({ sitters, viewer }: Scene): { seat: number; place: string }[] {
  const taken = seatsAfter(((viewer ?? 0) + 4) % 5).filter((seat) => sitters[seat]);
  return taken.map((seat, index) => ({ seat, place: PLACES[taken.length][index] }));
}

/** Cards as a player would hold them: sets first, then from the highest down. */
export function arrangeCards(cards: readonly Card[]): Card[] {
  const alike = (card: Card) => cards.filter((other) => rankOf(other) === rankOf(card)).length;
  return [...cards].sort((a, b) => alike(b) - alike(a) || b - a);
}
