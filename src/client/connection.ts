import type { ErrorCode } from '../protocol/messages.ts';
import type { Hex } from '../sdk/bytes.ts';
import type { CashOut } from '../sdk/table/state.ts';
import type { TableView } from '../sdk/table/view.ts';
import type { Claim } from './play/claims.ts';
import type { Sighting } from './play/observed-round.ts';

/** All that a page knows of a shared table. */
export interface TableState<View = unknown, Entry = unknown> {
  /** `ended` is for good: the table refused this socket, and `error` says why. */
  readonly link: 'connecting' | 'live' | 'lost' | 'ended';
  readonly error?: { readonly code: ErrorCode; readonly message: string };
  readonly view?: TableView<View>;
  /** Add it to a time in the view to get the time on this browser's clock. */
  readonly skew: number;
  /** The newest part of the log, oldest first. */
  readonly entries: readonly Entry[];
  readonly hasEarlier: boolean;
  /** By round. */
  readonly sightings: ReadonlyMap<number, Sighting<View>>;
  /** The secrets behind this page's bytes, by sitting, for `contributionFor`. */
  readonly secrets: ReadonlyMap<number, Hex>;
  readonly claim?: Claim;
  /** How the sitting ended, once that is in the bank. */
  readonly cashOut?: CashOut;
  /** Why the last thing asked was refused. */
  readonly refusal?: string;
  /** A command is on its way. */
  readonly busy: boolean;
}

export function whyEnded({ error }: Pick<TableState, 'error'>): string {
  if (!error) return 'The table refused this connection.';
  return error.code === 'no-table'
    ? `${error.message} Any jbits that this bank had there are written off, with a receipt.`
    : error.message;
}
