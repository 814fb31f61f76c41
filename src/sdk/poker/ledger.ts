import type { Outcome } from './outcome.ts';

/** A human's money at a table, in cents. */
export interface Purse {
  readonly stack: number;
  /** Jbits that Riemann has won and keeps for them. */
  readonly held: number;
  /** A score that is shown and never bet. */
  readonly abits: number;
}

/** What the human in `seat` won from Riemann; negative if they lost. */
export function gainFromRiemann({ flows }: Outcome, seat: number, riemann: number): number {
  return flows[riemann][seat] - flows[seat][riemann];
}

/** Books a gain from Riemann, or a loss to it, on a purse whose stack already has the pots paid into it. */
export function applyLedger({ stack, held, abits }: Purse, gain: number): Purse {
  const repaid = Math.min(gain, held);
  const scored = gain - repaid;
  return { stack: stack - scored, held: held - repaid, abits: abits + scored };
}
