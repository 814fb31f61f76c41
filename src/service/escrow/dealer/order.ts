import { BaseError } from 'viem';
import type { Call } from '../../../chain/escrow/calls.ts';
import type { DealerProblem } from '../../../protocol/escrow-view.ts';
import type { Hex } from '../../../sdk/bytes.ts';

/** What strangers can make the dealer pay for, and so has a daily budget. Paying players out has none. */
export type Charge = 'deal' | 'setup';

/** A transaction that a table wants sent. It may be asked for any number of times. */
export interface Order {
  readonly table: Hex;
  /** The block up to which the table had read the chain when it decided on this. */
  readonly block: number;
  readonly call: Call;
  readonly charge?: Charge;
  /** This call is sent instead if the budget is spent. */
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
export const NO_GAS: Problem = { code: 'gas', message: 'The dealer has run out of gas, and waits for more.' };
export const NO_BUDGET: Problem = {
  code: 'budget',
  message: 'The dealer has spent its budget for today, and starts again at 00:00 UTC. You can leave at any time.',
};

/** viem's full messages quote the node's address, which may hold an API key. */
export function describeFault(error: unknown): string {
  return error instanceof BaseError ? `${error.shortMessage} ${error.details ?? ''}`.trim() : String(error);
}
