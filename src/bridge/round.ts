import type { Hex } from '../sdk/bytes.ts';
import type { LiveRound } from '../sdk/replay/live.ts';
import type { AnyBet } from '../sdk/replay/paytable.ts';

/**
 * ```
 * pending <-> stuck
 * pending <-> break       live rounds only
 * any of these -> settled | cashed-out | forfeited | refunded | expired | failed | malformed -> reveal(key)
 * ```
 * The last seven are final: the object never changes again, whatever the casino pushes.
 */
export type Round = OpenRound | FinalRound;

export type FinalRound = FinishedRound | ExpiredRound | FailedRound | MalformedRound;

export type OpenRound = PendingRound | StuckRound | BreakRound;

/** A round that has ended on chain, or on the demo's reel. */
export type FinishedRound = SettledRound | StoppedRound | RefundedRound;

export interface RoundBase {
  /** The same for the round's whole life, whatever ids the casino gives it, and after a reload if storage works. */
  readonly key: string;
  /** A live round that is resumed on a menu ticket's marks has that menu ticket here. */
  readonly bet: AnyBet;
  /** In base units. */
  readonly wager: bigint;
  /** The bet asked for a break. */
  readonly live: boolean;
  /** Demo only: the hash of the reel that gives the round its words. */
  readonly reelHash?: Hex;
}

/** A game at a break, as the contract stored it. The later points have not been drawn. `value` is the cash-out. */
export type Position = Pick<LiveRound, 'played' | 'mask' | 'winning' | 'remaining' | 'value'>;

export interface PendingRound extends RoundBase {
  readonly status: 'pending';
  /** `opening`, `playing-on` and `cashing-out` wait for a transaction, and `drawing` for a random word. */
  readonly step: 'opening' | 'drawing' | 'playing-on' | 'cashing-out';
  /** The last break, or null before the first. */
  readonly position: Position | null;
}

/** The word is late. It may still come; meanwhile the player may `cancel`, which refunds the stake and no more. */
export interface StuckRound extends RoundBase {
  readonly status: 'stuck';
  readonly position: Position | null;
  readonly cancelling: boolean;
  /** For a few seconds, why the last cancel came to nothing. Otherwise null. */
  readonly message: string | null;
}

/** The round waits for the player's `act`. */
export interface BreakRound extends RoundBase {
  readonly status: 'break';
  readonly position: Position;
  /** Why the last action came to nothing, or null. */
  readonly message: string | null;
}

/** The game was played to its end. */
export interface SettledRound extends RoundBase {
  readonly status: 'settled';
  readonly pathId: number;
  readonly mask: number;
  readonly won: boolean;
  /** Stake included, as the casino reports it; 0 on a loss. */
  readonly payout: bigint;
}

/** The round stopped at a break, so its game has no ending. The payout may be below the stake. */
export interface StoppedRound extends RoundBase {
  readonly status: 'cashed-out' | 'forfeited';
  readonly position: Position;
  readonly payout: bigint;
}

/** A word never came, and the stake was returned, whatever the ticket was worth at `position`. */
export interface RefundedRound extends RoundBase {
  readonly status: 'refunded';
  readonly position: Position | null;
  readonly payout: bigint;
}

/** The break is past its deadline, and only the casino can end the round. It then comes again, as `forfeited`. */
export interface ExpiredRound extends RoundBase {
  readonly status: 'expired';
  readonly position: Position;
  readonly message: string;
}

/** The casino refused the bet or never answered. It is not retried; if it lands after all, it comes again. */
export interface FailedRound extends RoundBase {
  readonly status: 'failed';
  readonly message: string;
}

/** The casino's record of the round cannot be read, so there is no result to show. It comes again if repaired. */
export interface MalformedRound {
  readonly status: 'malformed';
  readonly key: string;
  readonly message: string;
}

/** A round that has been revealed, as the history holds it. */
export type PastRound = FinishedRound & {
  /** The casino's session id, or the round's number on its reel. */
  readonly id: string;
  /** The path of `/verify/` with this round's receipt, or null. */
  readonly receiptLink: string | null;
  /** Why `receiptLink` is null, as a sentence for the player. */
  readonly noReceipt: string | null;
  /** Demo only: the reel's seed, once a new reel has revealed it. The receipt then holds it too. */
  readonly reelSeed?: Hex;
};

/** Whether the round has yet to reach a final status. */
export function isOpenRound(round: Round): round is OpenRound {
  return round.status === 'pending' || round.status === 'stuck' || round.status === 'break';
}

export function positionOf({ played, mask, winning, remaining, value }: LiveRound): Position {
  return { played, mask, winning, remaining, value };
}
