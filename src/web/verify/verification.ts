// What the page and its two workers say to each other.

import type { PathFields } from '../../sdk/replay/path-link.ts';
import type { AnyReceipt } from '../../sdk/replay/receipt/receipt.ts';
import type { TableLink } from '../../sdk/verify/input.ts';
import type { Report } from '../../sdk/verify/report.ts';

/** A document that names a chain, and can be looked for there. */
export interface Confirmable {
  readonly what: 'receipt' | 'evidence';
  readonly json: string;
  readonly chainId: number;
}

/** `json` is the document that was checked, if there was one. `receipt` is set when it is a Replay round. */
export interface Reported {
  readonly kind: 'report';
  readonly report: Report;
  readonly json: string | null;
  readonly receipt: AnyReceipt | null;
}

export type Verification =
  | Reported
  | { readonly kind: 'path-link'; readonly path: PathFields }
  | { readonly kind: 'evidence' }
  | { readonly kind: 'problem'; readonly problem: string }
  | { readonly kind: 'working'; readonly doing: string };

/** What the visitor typed into the form that confirms a document. Each field may be empty. */
export interface ChainFields {
  readonly rpc: string;
  readonly casino: string;
  readonly fromBlock: string;
}

/** A check that needs a node or the table service. */
export type OnlineTask =
  | { readonly kind: 'table-link'; readonly link: TableLink }
  | ({ readonly kind: 'confirm' } & Confirmable & ChainFields);

/** A worker's answer. The first worker hands a table's link back, because following it is the second one's work. */
export type Answer = (Verification | Extract<OnlineTask, { kind: 'table-link' }>) & {
  readonly confirmable?: Confirmable;
};
