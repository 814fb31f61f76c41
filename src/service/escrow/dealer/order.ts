import { type Address, BaseError } from 'viem';
import type { Call } from '../../../chain/escrow/calls.ts';
import type { DealerProblem } from '../../../protocol/escrow-view.ts';
import type { Hex } from '../../../sdk/bytes.ts';

/** What strangers can make the dealer pay for, and so has a daily budget, and who asks. Paying players out has none. */
export type Charge =
  | { readonly kind: 'deal'; readonly wallets: readonly Address[] }
  | { readonly kind: 'riemann'; readonly wallet: Address }
  | { readonly kind: 'opening'; readonly wallet: Address; readonly address: string | null };

/** A transaction that a table wants sent. It may be asked for any number of times. */
export interface Order {
  readonly table: Hex;
  /** The block up to which the table had read the chain when it decided on this. */
  readonly block: number;
  readonly call: Call;
  readonly charge?: Charge;
  /** This call is sent instead if the dealer cannot deal. */
  readonly fallback?: Call;
}

export interface Problem {
  readonly code: DealerProblem;
  readonly message: string;
}

/** `waiting`: the table's last transaction was not in the block that it had read, so nothing new was signed. */
export type Outcome = 'sent' | 'waiting' | Problem;

export const NO_NODE: Problem = { code: 'rpc', message: 'The dealer cannot reach the chain, and keeps trying.' };
export const STALLED: Problem = {
  code: 'rpc',
  message: 'The dealer’s node keeps refusing its transaction. The dealer keeps trying.',
};
export const NO_GAS: Problem = {
  code: 'gas',
  message: 'The dealer has too little gas for the chain’s present fees. It waits for more, or for the fees to fall.',
};

/** viem's full messages quote the node's address, which may hold an API key. */
export function describeFault(error: unknown): string {
  return error instanceof BaseError ? `${error.shortMessage} ${error.details ?? ''}`.trim() : String(error);
}
