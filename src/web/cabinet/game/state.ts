import type { HostState, Verification } from '../../../bridge/host.ts';
import type { Round } from '../../../bridge/round.ts';
import { type Bet, isMenuBet } from '../../../sdk/replay/paytable.ts';
import type { PacedBeat } from './pacing.ts';
import type { Preferences } from './preferences.ts';

/** A round's money, and the host's key for it. */
export interface Slip {
  readonly key: string;
  readonly wager: bigint;
  readonly payout: bigint;
  /** The hash of the demo reel that gave the round its word. */
  readonly reelHash?: string;
}

/** A path on the board. `live` is a round whose payout waits for the verdict; `slip` is null for a linked path. */
export interface Replay {
  readonly kind: 'replay';
  readonly live: boolean;
  readonly slip: Slip | null;
  readonly pathId: number;
  readonly beats: readonly PacedBeat[];
  readonly struck: number;
  readonly over: boolean;
}

interface Refund {
  readonly kind: 'refund';
  readonly slip: Slip;
}

export type OpenSheet =
  | { readonly kind: 'help' }
  | { readonly kind: 'arrival' }
  | { readonly kind: 'history'; readonly page: number }
  | { readonly kind: 'stake'; readonly text: string; readonly caret: number; readonly selected: boolean }
  | { readonly kind: 'receipt'; readonly key: string; readonly verification: Verification | null };

export interface CabinetState extends Preferences {
  readonly host: HostState;
  /** The selected ticket, or the one being played. */
  readonly bet: Bet;
  readonly homeWon: boolean;
  readonly stake: bigint;
  readonly showing: Replay | Refund | null;
  /** When the last point or the verdict came. */
  readonly changedAt: number;
  readonly notice: string | null;
  readonly sheet: OpenSheet | null;
  readonly framed: boolean;
}

/** A round that the board can draw: a menu ticket with no break. */
export type Drawable<Kind extends Round = Round> = Extract<Kind, { bet: unknown }> & { readonly bet: Bet };

export function isDrawable<Kind extends Round>(round: Kind): round is Drawable<Kind> {
  return 'bet' in round && !round.live && isMenuBet(round.bet);
}

export type Phase = 'choosing' | 'waiting' | 'replaying' | 'verdict';

export function phaseOf({ showing, host }: CabinetState): Phase {
  if (!showing) return host.round ? 'waiting' : 'choosing';
  return showing.kind === 'replay' && !showing.over ? 'replaying' : 'verdict';
}

/** A round is running or a path is playing, so the ticket, the board and the stake hold still. */
export function isBusy(state: CabinetState): boolean {
  return state.host.round !== null || phaseOf(state) === 'replaying';
}

/** The one state that the parts of the game share. It is changed in patches. */
export interface CabinetStore {
  readonly state: CabinetState;
  set(patch: Partial<CabinetState>): void;
}
