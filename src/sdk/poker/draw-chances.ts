import { type Card, DECK_SIZE } from '../cards/card.ts';
import { thrownCards } from './action.ts';
import { unfoldedSeats } from './outcome.ts';
import type { Hand, Player } from './state.ts';
import { type Strength, strengthOf } from './strength.ts';

/** What a seat's draw was up against. It names only cards that were face up when the hand ended, or were thrown. */
export interface DrawQuestion {
  /** The seat's five cards as they were dealt. */
  readonly dealt: readonly Card[];
  /** The positions that it threw, or `null` if it never came to draw. */
  readonly thrown: number | null;
  /** The best final hand among the other seats that did not fold. */
  readonly rival: { readonly seat: number; readonly cards: readonly Card[] };
  /** The cards that it could have drawn: all that it was not dealt and no other seat ever held, in no telling order. */
  readonly pool: readonly Card[];
}

/** How the equally likely draws that follow one throw come out. */
export interface ThrowCount {
  /** The positions thrown, as in a draw action. */
  readonly mask: number;
  readonly draws: number;
  readonly wins: number;
  readonly ties: number;
}

/** The question for one seat of a hand, from its first and last states. It is `null` if no other seat stayed in. */
export function drawQuestion(first: Hand, last: Hand, seat: number): DrawQuestion | null {
  const cardsOf = (hand: Hand, index: number) => (hand.players[index] as Player).cards;
  const [best] = unfoldedSeats(last.players, last.button)
    .filter((other) => other !== seat)
    .sort((a, b) => strengthOf(cardsOf(last, b)) - strengthOf(cardsOf(last, a)));
  if (best === undefined) return null;
  const held = [...first.players, ...last.players.with(seat, null)].flatMap((player) => player?.cards ?? []);
  return {
    dealt: cardsOf(first, seat),
    thrown: (last.players[seat] as Player).thrown,
    rival: { seat: best, cards: cardsOf(last, best) },
    pool: [...Array(DECK_SIZE).keys()].filter((card) => !held.includes(card)),
  };
}

function countThrow({ dealt, pool }: DrawQuestion, mask: number, target: Strength): ThrowCount {
  const cards = thrownCards(dealt, ~mask);
  const count = { mask, draws: 0, wins: 0, ties: 0 };
  function fill(place: number, from: number): void {
    if (place === 5) {
      const strength = strengthOf(cards);
      count.draws++;
      if (strength > target) count.wins++;
      else if (strength === target) count.ties++;
      return;
    }
    for (let next = from; next < pool.length; next++) {
      cards[place] = pool[next];
      fill(place + 1, next + 1);
    }
  }
  fill(cards.length, 0);
  return count;
}

/**
 * Counts every draw of all 32 throws against the rival's hand, which is 1,370,754 hands at most. The best throw comes
 * first: the one with the largest share of wins, then of ties, and then the one that throws the fewest cards.
 */
export function countThrows(question: DrawQuestion): ThrowCount[] {
  const target = strengthOf(question.rival.cards);
  const counts = Array.from({ length: 32 }, (_, mask) => countThrow(question, mask, target));
  const size = ({ mask }: ThrowCount) => thrownCards(question.dealt, mask).length;
  return counts.sort((a, b) => compareShares(b, a) || size(a) - size(b));
}

/** Positive if `a` is the better throw, and 0 if the two are as good. Shares are compared as exact fractions. */
export function compareShares(a: ThrowCount, b: ThrowCount): number {
  return a.wins * b.draws - b.wins * a.draws || a.ties * b.draws - b.ties * a.draws;
}
