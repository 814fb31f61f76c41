import type { EscrowDeployment } from '../chain/escrow/deployment.ts';
import type { EscrowTable } from '../chain/escrow/read.ts';
import type { Hex } from '../sdk/bytes.ts';
import type { PokerView } from '../sdk/poker/table-view.ts';

/** Why the dealer cannot get on: no node answers, it has no gas, its day's budget is spent, or a call was refused. */
export type DealerProblem = 'rpc' | 'gas' | 'budget' | 'refused';

/** The hand that the chain has in progress. */
export interface HandStatus {
  readonly number: number;
  /** `waiting` is for randomness. */
  readonly stage: 'waiting' | 'playing' | 'settling';
  readonly dealtIn: readonly number[];
  readonly saltHash: Hex;
  /** From this block time on, in seconds, it can only be voided. */
  readonly deadline: number;
  /** The one that dealt it. */
  readonly transaction: Hex;
}

export interface EndedHand {
  readonly number: number;
  readonly outcome: 'settled' | 'voided';
  readonly transaction: Hex;
  readonly block: number;
}

/** An escrowed table's dealings with its chain. Everyone sees the same, and there is no signature in it. */
export interface EscrowView {
  readonly at: EscrowDeployment & { readonly table: Hex };
  /** A `lost` table's chain is no longer the one that the service reaches, as after a local restart. */
  readonly status: 'opening' | 'open' | 'closed' | 'lost';
  /** The dealer keeps trying, and this clears when it gets through. */
  readonly problem: { readonly code: DealerProblem; readonly message: string } | null;
  /** The table as the dealer last read it; `null` while it is opening. */
  readonly chain: EscrowTable | null;
  readonly hand: HandStatus | null;
  readonly last: EndedHand | null;
  /** The hand that a sign-in or a change of Riemann must name. */
  readonly nextHand: number;
  /** Seats that were away, and are not dealt in without a `sit-in` for `nextHand`. */
  readonly needsSignIn: readonly number[];
  /** A change that waits for the hand to end. It lapses if `nextHand` is dealt first. */
  readonly riemannRequest: 'add' | 'remove' | null;
}

/** The `play` of an escrowed table's view. */
export interface EscrowedPokerView extends PokerView {
  readonly escrow: EscrowView;
}
