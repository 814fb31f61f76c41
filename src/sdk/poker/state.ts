import type { Card } from '../cards/card.ts';
import type { Deck } from '../cards/deck.ts';
import type { Action } from './action.ts';
import type { Outcome } from './outcome.ts';

/** The first betting round, the draw, the second betting round, and the end. */
export type Phase = 'bet1' | 'draw' | 'bet2' | 'over';

/** A seat that was dealt in, as everyone at the table sees it. Amounts are cents. */
export interface Bettor {
  /** Chips behind. Winnings are not added here: they are in the outcome. */
  readonly stack: number;
  /** All that it has put in, ante included. */
  readonly put: number;
  /** The part of `put` that belongs to the betting round in play. */
  readonly bet: number;
  readonly folded: boolean;
  /** Whether it has acted since the round began, the bet, or the last full raise. */
  readonly acted: boolean;
  /** Its draw's mask, or `null` before it has drawn. */
  readonly thrown: number | null;
}

/** A bettor with its cards. */
export interface Player extends Bettor {
  /** In dealt order. New cards fill the thrown positions, lowest first. */
  readonly cards: readonly Card[];
}

/** One action as everyone at the table saw it. */
export interface Move {
  readonly seat: number;
  readonly phase: Exclude<Phase, 'over'>;
  readonly action: Action;
  /** The action's kind or, for `away`, what it stood for. */
  readonly did: Exclude<Action['kind'], 'away'>;
  /** Cents that it put in. */
  readonly paid: number;
  /** The seat's total for the round afterwards. */
  readonly to: number;
  /** Whether it put in the seat's last chip. */
  readonly allIn: boolean;
}

/** The chips and the turn: all of a hand that does not depend on its cards. */
export interface Betting {
  readonly button: number;
  /** Five entries, `null` where nobody is dealt in. */
  readonly players: readonly (Bettor | null)[];
  readonly phase: Phase;
  /** `null` once the hand is over. */
  readonly toAct: number | null;
  /** The highest `bet` of this round. */
  readonly price: number;
  /** The named size of this round's bet in cents, or 0 before it. */
  readonly step: number;
  /** Full raises in this round. */
  readonly raises: number;
  readonly moves: readonly Move[];
}

/** A hand with all its secrets, as immutable plain JSON. Send players `viewFor` it, never the hand itself. */
export interface Hand extends Betting {
  readonly deck: Deck;
  /** How many cards have left the deck. */
  readonly dealt: number;
  readonly players: readonly (Player | null)[];
  /** `null` until the hand is over. */
  readonly outcome: Outcome | null;
}

/** The player on turn in a hand that is not over. */
export function playerOnTurn<Seat>(hand: { players: readonly (Seat | null)[]; toAct: number | null }): Seat {
  return hand.players[hand.toAct as number] as Seat;
}

/** What the seat on turn must add to match the highest bet, or 0 once the hand is over. */
export function owedOnTurn(betting: Betting): number {
  return betting.toAct === null ? 0 : betting.price - playerOnTurn(betting).bet;
}

/** Every cent put in so far. */
export function potOf({ players }: Betting): number {
  return players.reduce((pot, player) => pot + (player?.put ?? 0), 0);
}

/** How many unfolded seats have chips behind. */
export function countAbleToBet(players: Betting['players']): number {
  let count = 0;
  for (const player of players) if (player !== null && !player.folded && player.stack > 0) count++;
  return count;
}
