import type { Card } from '../cards/card.ts';
import { assertDeck, type Deck } from '../cards/deck.ts';
import { JBIT } from '../cents.ts';
import { type Draft, passTurn, type Writable } from './betting.ts';
import { InvalidDealError } from './errors.ts';
import { SEAT_COUNT, seatsAfter } from './seats.ts';
import type { Bettor, Hand, Player } from './state.ts';

export const ANTE = JBIT;
/** Far above any real stack, and low enough that all sums of cents stay exact. */
export const MAX_STACK = 10 ** 14;

/** What fixes a hand before anyone acts. */
export interface Deal {
  readonly button: number;
  /** Five stacks in cents, `null` where nobody is dealt in. */
  readonly stacks: readonly (number | null)[];
  readonly deck: Deck;
}

function assertSeats(button: number, stacks: Deal['stacks']): void {
  if (stacks.length !== SEAT_COUNT)
    throw new InvalidDealError('A deal lists five stacks, with null for an empty seat.');
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    const stack = stacks[seat];
    if (stack !== null && !(Number.isInteger(stack) && stack >= ANTE && stack <= MAX_STACK)) {
      throw new InvalidDealError(`Seat ${seat} has ${stack} cents, but a stack is a whole number from 100 to 10^14.`);
    }
  }
  if (stacks.filter((stack) => stack !== null).length < 2)
    throw new InvalidDealError('A hand needs at least two seats.');
  if (!Number.isInteger(button) || !stacks[button]) {
    throw new InvalidDealError(`The button must be on a seat that is dealt in, and ${button} is not one.`);
  }
}

/** The betting as it stands once the antes are in, with the turn at the first seat that is due. */
export function postAntes({ button, stacks }: Omit<Deal, 'deck'>): Draft {
  assertSeats(button, stacks);
  const players = stacks.map((stack) =>
    stack === null ? null : { stack: stack - ANTE, put: ANTE, bet: 0, folded: false, acted: false, thrown: null },
  );
  const draft: Draft = { button, players, phase: 'bet1', toAct: button, price: 0, step: 0, raises: 0, moves: [] };
  passTurn(draft);
  return draft;
}

/** A copy of the bettor that holds `cards`. The fields are written out because object spread is slow. */
export function withCards(bettor: Bettor, cards: readonly Card[]): Writable<Player> {
  const { stack, put, bet, folded, acted, thrown } = bettor;
  return { stack, put, bet, folded, acted, cards, thrown };
}

/**
 * Takes the antes and deals five cards each.
 * @throws {InvalidDealError}
 * @example dealHand({ button: 0, stacks: [1000, 1000, null, null, null], deck: unrankDeck(rank) })
 */
export function dealHand(deal: Deal): Hand {
  const { button, players: bettors, phase, toAct, price, step, raises, moves } = postAntes(deal);
  assertDeck(deal.deck);
  const deck = deal.deck.slice();
  const order = seatsAfter(button).filter((seat) => bettors[seat] !== null);
  const count = order.length;
  const players = bettors.map((bettor, seat) => {
    if (bettor === null) return null;
    const first = order.indexOf(seat);
    const cards = [0, 1, 2, 3, 4].map((round) => deck[first + round * count]);
    return withCards(bettor, cards);
  });
  return { button, deck, dealt: 5 * count, players, phase, toAct, price, step, raises, moves, outcome: null };
}

/** The deal that `hand` started from. */
export function dealOf({ button, players, deck }: Hand): Deal {
  return { button, stacks: players.map((player) => player && player.stack + player.put), deck };
}
