import type { Card } from '../../../cards/card.ts';
import { type Action, CALL, CHECK, DRAWS, FOLD, RAISE } from '../../action.ts';
import { categoryOf, PAIR, strengthOf, TRIPS, TWO_PAIR } from '../../strength.ts';
import type { HandView } from '../../view.ts';
import { drawMask } from './draw.ts';

export function decideV1(view: HandView): Action {
  const cards = view.players[view.seat as number]?.cards as Card[];
  if (view.phase === 'draw') return DRAWS[drawMask(cards)];
  const category = categoryOf(strengthOf(cards));
  if (view.owed === 0) return category >= TWO_PAIR ? view.legal[1] : CHECK;
  if (category >= TRIPS && view.legal.includes(RAISE)) return RAISE;
  return category >= PAIR ? CALL : FOLD;
}
