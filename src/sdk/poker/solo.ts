import type { Deck } from '../cards/deck.ts';
import { formatJbits } from '../cents.ts';
import { LIMITS } from '../table/limits.ts';
import { ANTE, dealHand } from './deal.ts';
import { BuyInError } from './errors.ts';
import type { Hand } from './state.ts';

export const SOLO_PLAYER = 0;
export const SOLO_HOUSE = 1;

/** The cents that a player with this bank brings to a solo hand, and that the house covers. */
export function soloStake(bank: number): number {
  return Math.min(bank, LIMITS.maxBuyIn);
}

/**
 * Deals a hand against Riemann as the house: the player is seat 0, and `outcome.net[0]` really changes their bank.
 * `handsPlayed` moves the button, which starts with the player.
 * @throws {BuyInError} if the bank cannot pay the ante
 * @example dealSolo(2500, 0, deck) // both stacks are 25 jbits before the antes
 */
export function dealSolo(bank: number, handsPlayed: number, deck: Deck): Hand {
  if (bank < ANTE) throw new BuyInError(`A hand needs 1.00 jbit for the ante, and the bank has ${formatJbits(bank)}.`);
  const stake = soloStake(bank);
  return dealHand({ button: handsPlayed % 2, stacks: [stake, stake, null, null, null], deck });
}
