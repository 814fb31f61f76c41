import { LIMITS } from '../table/limits.ts';

export const SOLO_PLAYER = 0;
export const SOLO_HOUSE = 1;

/** The cents that a player with this bank brings to a solo hand, and that the house covers. */
export function soloStake(bank: number): number {
  return Math.min(bank, LIMITS.maxBuyIn);
}
