import type { Hex } from '../sdk/bytes.ts';
import type { Bet } from '../sdk/replay/paytable.ts';

/** Whoever takes the bets: the casino that frames the page, or the standalone demo. */
export interface Host {
  /** This and `getState` suit React's `useSyncExternalStore`. No method of a host uses `this`. */
  subscribe(listener: () => void): () => void;
  /** The same object until something changes; its unchanged parts keep their identity too. */
  getState(): HostState;
  /** Names the selected ticket, so that `limit` follows it. */
  select(bet: Bet): void;
  /** Places a bet and returns null, or does nothing and returns why. `round` is set before it returns. */
  bet(bet: Bet, wager: bigint): Refusal | null;
  /** Ends the round once its verdict or message is on screen, and releases its payout. A repeat does nothing. */
  reveal(key: string): void;
  /** Asks for the stake of a stuck round back. */
  cancel(key: string): void;
  /** Asks for the verdict on the VRF proof of a round in `history`. Never rejects. */
  verify(key: string): Promise<Verification>;
  /** Demo only: restores the purse, if `demo.canRefill`. */
  refill(): void;
  /** Demo only: reveals the reel's seed and starts another, unless a round is running. */
  newReel(): void;
}

export interface HostState {
  /** `connecting` is the short wait for a casino in a frame. `demo` turns into `casino` if one answers late. */
  readonly source: 'connecting' | 'demo' | 'casino';
  readonly token: Token;
  /** Why no bet at all can be placed now, or null. */
  readonly blocked: Refusal | null;
  /** The most that can be staked, less unrevealed wins: the purse in the demo. Null is unknown, not 0. */
  readonly balance: bigint | null;
  /** The largest wager on the selected ticket. */
  readonly limit: Limit;
  /** The round to present, from `bet` (or a reload mid-round) until `reveal`. */
  readonly round: Round | null;
  /** Finished rounds, newest first. A round enters only when it is revealed, so nothing here spoils it. */
  readonly history: readonly PastRound[];
  readonly ui: Ui;
  readonly demo: Demo | null;
}

export interface Token {
  readonly symbol: string;
  readonly decimals: number;
}

export interface Refusal {
  readonly code:
    | 'connecting'
    | 'disconnected'
    | 'setup-required'
    | 'session-key-mismatch'
    | 'wallet-not-ready'
    | 'bad-snapshot'
    | 'round-running'
    | 'no-stake'
    | 'over-balance'
    | 'limit-pending'
    | 'over-limit';
  /** A sentence for the player. */
  readonly message: string;
}

/** The limit holds still during a round, since a limit that moved with the vault would tell the result. */
export type Limit =
  { readonly kind: 'asking' } | { readonly kind: 'none' } | { readonly kind: 'max'; readonly max: bigint };

/**
 * ```
 * pending <-> stuck
 * either   -> settled | refunded | failed | malformed -> reveal(key)
 * ```
 * The last four are final: the object never changes again, whatever the host pushes.
 */
export type Round = PendingRound | StuckRound | SettledRound | RefundedRound | FailedRound | MalformedRound;

interface RoundBase {
  /** The same for the whole life of the round, whatever ids the host gives it. */
  readonly key: string;
  readonly bet: Bet;
  /** In base units. */
  readonly wager: bigint;
}

interface PendingRound extends RoundBase {
  readonly status: 'pending';
  /** `opening` until the bet is on chain, then `drawing` until its word arrives. */
  readonly step: 'opening' | 'drawing';
}

/** The word is late. It may still come; meanwhile the player may `cancel`. */
interface StuckRound extends RoundBase {
  readonly status: 'stuck';
  readonly cancelling: boolean;
  /** Why the last cancel was refused, or null. */
  readonly message: string | null;
}

export interface SettledRound extends RoundBase {
  readonly status: 'settled';
  readonly pathId: number;
  readonly mask: number;
  readonly won: boolean;
  /** Gross, as the host reports it; 0 on a loss. */
  readonly payout: bigint;
  /** Demo only: the hash of the reel that gave the word. */
  readonly reelHash?: Hex;
}

export interface RefundedRound extends RoundBase {
  readonly status: 'refunded';
  readonly payout: bigint;
}

/** The host refused the bet or never answered. It is not retried; if it lands after all, it comes as a new round. */
interface FailedRound extends RoundBase {
  readonly status: 'failed';
  readonly message: string;
}

/** The host's record of the round cannot be read, so there is no result to show. */
interface MalformedRound {
  readonly status: 'malformed';
  readonly key: string;
  readonly message: string;
}

export type PastRound = (SettledRound | RefundedRound) & {
  /** The casino's session id, or the round's number on its reel. */
  readonly id: string;
  /** The path of `/verify/` with this round's receipt, or null for a refund and until the host supplies the word. */
  readonly receiptLink: string | null;
};

export type Verification =
  | { readonly status: 'unsupported' }
  /** Not fulfilled or not indexed yet: offer a retry, never say invalid. */
  | { readonly status: 'retry' }
  | { readonly status: 'valid' | 'invalid'; readonly checks: Readonly<Record<string, boolean>> };

export interface Ui {
  readonly locale: string;
  readonly theme: 'light' | 'dark' | 'system';
  /** The visible height of the frame in CSS pixels, where the host gives it. */
  readonly availableHeight: number | null;
}

interface Demo {
  /** The last revealed round's payout less its wager. */
  readonly lastNet: bigint | null;
  readonly canRefill: boolean;
  /** The hash of the running reel's seed, and how many rounds it has given. */
  readonly reel: { readonly hash: Hex; readonly rounds: number };
  /** The reel before this one, with its seed revealed. */
  readonly lastReel: { readonly hash: Hex; readonly rounds: number; readonly seed: Hex } | null;
}
