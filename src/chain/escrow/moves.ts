import type { Card } from '../../sdk/cards/card.ts';
import { type Action, thrownCards } from '../../sdk/poker/action.ts';
import { dealHand, dealOf } from '../../sdk/poker/deal.ts';
import { historyOf } from '../../sdk/poker/hand.ts';
import { SEATS } from '../../sdk/poker/seats.ts';
import type { Hand, Player } from '../../sdk/poker/state.ts';
import type { SignedMove } from './messages.ts';

export function actionsOf({ moves }: Pick<Hand, 'moves'>): Action[] {
  return moves.map(({ action }) => action);
}

/**
 * Every card that a seat has been shown, from the five that it was `dealt` and the five that it holds `now`.
 * A browser must use the dealt cards that it remembers and the mask that it chose, never a later account of them.
 */
export function cardsShown(dealt: readonly Card[], now: readonly Card[], thrown: number | null): Card[] {
  return [...dealt, ...thrownCards(now, thrown ?? 0)];
}

/** For the dealer, who has the whole hand: what the seat on turn must have signed to take `action`. */
export function moveToSign(number: number, hand: Hand, action: Action): SignedMove {
  const seat = hand.toAct as number;
  const dealt = dealHand(dealOf(hand)).players[seat] as Player;
  const { cards, thrown } = hand.players[seat] as Player;
  return { hand: number, seat, actions: [...actionsOf(hand), action], cards: cardsShown(dealt.cards, cards, thrown) };
}

/** By seat, the one move whose signature a settlement needs: the last that is not `away`. Riemann signs nothing. */
export function movesToSettle(number: number, hand: Hand, riemann: number | null): (SignedMove | null)[] {
  const states = historyOf(hand);
  return SEATS.map((seat) => {
    const index = hand.moves.findLastIndex((move) => move.seat === seat && move.action.kind !== 'away');
    return index < 0 || seat === riemann ? null : moveToSign(number, states[index], hand.moves[index].action);
  });
}
