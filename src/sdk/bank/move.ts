import type { Source } from './receipt.ts';

interface Entry {
  /** Posting the same move again does nothing. A different move with the same id is an error. */
  readonly id: string;
  readonly source: Source;
  /** Cents. */
  readonly amount: number;
  /** A few words for the list of receipts. A repeated move may have a different note. */
  readonly note?: string;
}

/** A plain credit, or a debit when the amount is negative. */
interface Pay extends Entry {
  readonly type: 'pay';
}

/** `stake` puts jbits from the bank in a pocket, new or not. `unstake` takes some back at cost, as a refund does. */
interface Stake extends Entry {
  readonly type: 'stake' | 'unstake';
  readonly pocket: string;
}

/** Closes a pocket and credits `amount`, which may be 0. The difference from its cost is the result. */
interface Settle extends Entry {
  readonly type: 'settle';
  readonly pocket: string;
  /** What was really bet, for the Fed view's circulation, when that is not the pocket's cost. */
  readonly wagered?: number;
}

/** Notes what a pocket is worth now. It leaves no receipt, and does nothing to a pocket that is closed. */
interface Revalue {
  readonly type: 'revalue';
  readonly pocket: string;
  readonly amount: number;
}

export type ReceiptedMove = Pay | Stake | Settle;
/** Something that a game asks of the bank. */
export type Move = ReceiptedMove | Revalue;
