import { useState } from 'react';
import type { Card } from '../../../sdk/cards/card.ts';
import type { Picks } from './pickable-cards.tsx';
import type { Scene } from './scene.ts';

/** The viewer's picks, from the start of the draw until they have drawn. They belong to the hand, not to one view of it. */
export function usePicks({ hand, round, viewer }: Scene): Picks | undefined {
  const [picked, setPicked] = useState({ round, cards: [] as readonly Card[] });
  const player = hand?.players[viewer ?? -1];
  if (hand?.phase !== 'draw' || !player || player.folded || player.thrown !== null) return undefined;
  const cards = picked.round === round ? picked.cards : [];
  const toggled = (card: Card) => (cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card]);
  return { cards, toggle: (card) => setPicked({ round, cards: toggled(card) }) };
}
