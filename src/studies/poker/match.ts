import { DECK_COUNT, type Deck, unrankDeck } from '../../sdk/cards/deck.ts';
import { JBIT } from '../../sdk/cents.ts';
import { dealHand } from '../../sdk/poker/deal.ts';
import { act } from '../../sdk/poker/hand.ts';
import { riemannAction } from '../../sdk/poker/riemann/riemann.ts';
import { SEATS } from '../../sdk/poker/seats.ts';
import { viewFor } from '../../sdk/poker/view.ts';
import { LIMITS } from '../../sdk/table/limits.ts';
import type { Random } from '../random.ts';
import { type Estimate, Sample } from '../sample.ts';
import type { Strategy } from './opponents.ts';

interface Match {
  readonly opponent: Strategy;
  readonly seats: number;
  readonly deals: number;
  readonly random: Random;
}

function netOfOneHand({ opponent, seats, random }: Match, deck: Deck, riemann: number): number {
  let hand = dealHand({ button: 0, stacks: SEATS.map((seat) => (seat < seats ? LIMITS.maxBuyIn : null)), deck });
  while (hand.outcome === null) {
    const view = viewFor(hand, hand.toAct);
    hand = act(hand, hand.toAct === riemann ? riemannAction(view) : opponent(view, random));
  }
  return hand.outcome.net[riemann];
}

/**
 * Riemann's return in jbits a hand, with `opponent` in every other seat. It plays each deal once from each seat, which
 * cancels much of the luck of the cards; the deals are the independent observations.
 */
export function playMatch(match: Match, onDeal: () => void = () => {}): Estimate {
  const sample = new Sample();
  for (let deal = 0; deal < match.deals; deal++) {
    const deck = unrankDeck(match.random.bigBelow(DECK_COUNT));
    let net = 0;
    for (let seat = 0; seat < match.seats; seat++) net += netOfOneHand(match, deck, seat);
    sample.add(net / match.seats / JBIT);
    onDeal();
  }
  return sample.estimate();
}
