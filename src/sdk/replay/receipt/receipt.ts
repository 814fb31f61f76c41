import type { Hex } from '../../bytes.ts';
import type { Board } from '../board.ts';
import type { Bet } from '../paytable.ts';
import type { Ticket } from '../ticket.ts';

export const RECEIPT_FORMAT = 'replay-casino/round';

/** A demo round. The seed is there once the reel has been changed. */
export interface ReelSource {
  readonly kind: 'reel';
  readonly hash: Hex;
  readonly round: number;
  readonly seed?: Hex;
}

/** A casino's round. `vrf` is what the casino said about the proof, if it was asked. */
export interface ChainSource {
  readonly kind: 'chain';
  readonly chainId: number;
  readonly game: string;
  readonly sessionId: string;
  readonly vrf?: { readonly valid: boolean; readonly checks: Readonly<Record<string, boolean>> };
}

/** One settled Replay round as plain JSON. Amounts are decimal strings of base units. */
export interface Receipt {
  readonly format: typeof RECEIPT_FORMAT;
  readonly version: 1;
  readonly board: Board;
  readonly ticket: Ticket;
  readonly wager: string;
  readonly token: { readonly symbol: string; readonly decimals: number };
  readonly source: ReelSource | ChainSource;
  readonly word: Hex;
  readonly pathId: number;
  readonly mask: number;
  readonly won: boolean;
  readonly payout: string;
}

/** A round as it was shown and paid. */
export interface PlayedRound extends Pick<Receipt, 'token' | 'source' | 'word' | 'pathId' | 'mask' | 'won'> {
  readonly bet: Bet;
  readonly wager: bigint;
  readonly payout: bigint;
}

/** Writes down what a round claimed. Nothing is worked out here: that is left to `verifyReceipt`. */
export function makeReceipt({ bet, wager, token, source, word, pathId, mask, won, payout }: PlayedRound): Receipt {
  return {
    format: RECEIPT_FORMAT,
    version: 1,
    board: bet.board,
    ticket: bet.ticket,
    wager: String(wager),
    token,
    source,
    word,
    pathId,
    mask,
    won,
    payout: String(payout),
  };
}
