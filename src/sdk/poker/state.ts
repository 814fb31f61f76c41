import type { Card } from '../cards/card.ts';
import type { Deck } from '../cards/deck.ts';
import type { Action } from './action.ts';
import type { Outcome } from './outcome.ts';

/** The first betting round, the draw, the second betting round, and the end. */
export type Phase = 'bet1' | 'draw' | 'bet2' | 'over';

/** A seat that was dealt in. Amounts are cents. */
export interface Player {
  /** Chips behind. Winnings are not added here: they are in the outcome. */
  readonly stack: number;
  /** All that it has put in, ante included. */
  readonly put: number;
  /** The part of `put` that belongs to the betting round in play. */
  readonly bet: number;
  readonly folded: boolean;
  /** Whether it has acted since the round began, the bet, or the last full raise. */
  readonly acted: boolean;
  /** In dealt order. New cards fill the thrown positions, lowest first. */
  readonly cards: readonly Card[];
  /** Its draw's mask, or `null` before it has drawn. */
  readonly thrown: number | null;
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

/** A hand with all its secrets, as immutable plain JSON. Send players `viewFor` it, never the hand itself. */
export interface Hand {
  readonly button: number;
  readonly deck: Deck;
  /** How many cards have left the deck. */
  readonly dealt: number;
  /** Five entries, `null` where nobody is dealt in. */
  readonly players: readonly (Player | null)[];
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
  /** `null` until the hand is over. */
  readonly outcome: Outcome | null;
}

/** The player on turn in a hand that is not over. */
export function playerOnTurn(hand: Hand): Player {
  return hand.players[hand.toAct as number] as Player;
}

/** How many unfolded seats have chips behind. */
export function countAbleToBet(players: Hand['players']): number {
  let count = 0;
  for (const player of players) if (player !== null && !player.folded && player.stack > 0) count++;
  return count;
}
