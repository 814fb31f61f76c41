import type { HostState, Token, Verification } from '../../../bridge/host.ts';
import type { BreakRound } from '../../../bridge/round.ts';
import type { Marks } from '../../../sdk/replay/marks.ts';
import type { AnyBet } from '../../../sdk/replay/paytable.ts';
import type { Score } from '../../../sdk/replay/scores.ts';
import type { AutoplayRun } from './autoplay.ts';
import type { LadderChoice } from './ladders.ts';
import { type PacedBeat, worthOf } from './pacing.ts';
import type { PlanChoices } from './plan-choices.ts';
import type { Preferences } from './preferences.ts';
import type { Side } from './sides.ts';
import type { Visit } from './visit.ts';

/** A round's money, and the host's key for it. The payout is 0 while the round is open. */
export interface Slip {
  readonly key: string;
  readonly wager: bigint;
  readonly payout: bigint;
  /** The hash of the demo reel that gave the round its word. */
  readonly reelHash?: string;
  /** The round came in a link, and nothing but its arithmetic has been checked. */
  readonly shared?: { readonly token: Token; readonly isDemo: boolean; readonly receiptLink: string };
}

/** What follows the last beat: the end of a whole path, a break, or the way in which the round stopped at one. */
export type Ending =
  { readonly kind: 'path'; readonly pathId: number } | { readonly kind: 'break' | 'cashed-out' | 'forfeited' };

/** Points on the board. `slip` is null for a linked path. */
export interface Replay {
  readonly kind: 'replay';
  readonly slip: Slip | null;
  readonly ending: Ending;
  readonly beats: readonly PacedBeat[];
  readonly struck: number;
  readonly over: boolean;
}

interface Refund {
  readonly kind: 'refund';
  readonly slip: Slip;
}

export type OpenSheet =
  | { readonly kind: 'arrival' | 'more' | 'autoplay' }
  | { readonly kind: 'library'; readonly said: string | null }
  | { readonly kind: 'share'; readonly said: string | null }
  | { readonly kind: 'help'; readonly page: number }
  | { readonly kind: 'history'; readonly page: number }
  | { readonly kind: 'stake'; readonly text: string; readonly caret: number; readonly selected: boolean }
  | { readonly kind: 'receipt'; readonly key: string; readonly verification: Verification | null }
  | { readonly kind: 'leave'; readonly name: string; readonly href: string }
  | { readonly kind: 'link'; readonly link: string; readonly back: OpenSheet | null }
  | { readonly kind: 'editor'; readonly marks: Marks; readonly cursor: Score | null; readonly copied: boolean };

export type SheetOf<Kind> = Extract<OpenSheet, { kind: Kind }>;

export interface CabinetState extends Preferences, LadderChoice {
  readonly host: HostState;
  /** The selected ticket, or the one being played. */
  readonly bet: AnyBet;
  /** The ticket that the player chose. Another stands in for it on a board that does not sell it. */
  readonly wanted: AnyBet;
  /** The last drawing, which the editor opens with for as long as the ticket `over` stays selected. */
  readonly drawing: { readonly marks: Marks; readonly over: AnyBet } | null;
  /** The point of a line that the arrow keys move. */
  readonly cursor: number | null;
  /** The drawn tickets that are remembered, newest first. */
  readonly library: readonly AnyBet[];
  readonly homeWon: boolean;
  /** The winning side of recent rounds, which no host records. */
  readonly sides: readonly Side[];
  readonly stake: bigint;
  /** The next bet stops at breaks, if its ticket can have any. */
  readonly live: boolean;
  readonly planChoices: PlanChoices;
  /** The run that is playing, or the last one until the player has moved on from its summary. */
  readonly autoplay: AutoplayRun | null;
  readonly visit: Visit;
  readonly showing: Replay | Refund | null;
  /** When the last point, break, verdict or mark came. */
  readonly changedAt: number;
  readonly notice: string | null;
  readonly sheet: OpenSheet | null;
  readonly framed: boolean;
  /** The screen is worked by finger, so no control names its key. */
  readonly touch: boolean;
}

export type Phase = 'choosing' | 'waiting' | 'replaying' | 'break' | 'verdict';

export function phaseOf({ showing, host }: CabinetState): Phase {
  if (!showing) return host.round ? 'waiting' : 'choosing';
  if (showing.kind === 'refund') return 'verdict';
  if (!showing.over) return 'replaying';
  if (showing.ending.kind !== 'break') return 'verdict';
  return host.round?.status === 'break' && host.round.position.played === showing.struck ? 'break' : 'waiting';
}

/** The break that is on offer. The host has it earlier, while the points before it are still being replayed. */
export function breakOf(state: CabinetState): BreakRound | null {
  const { round } = state.host;
  return round?.status === 'break' && phaseOf(state) === 'break' ? round : null;
}

/** What a finished replay returned for each unit staked. Only more than 1 is a win. */
export function returnOf(bet: AnyBet, { slip, beats }: Replay): number {
  if (slip) return Number(slip.payout) / Number(slip.wager);
  return worthOf(bet, beats[beats.length - 1]);
}

/** Stands in for a stake where there is none, or its token is not known. It is too large for rounding to matter. */
const NOMINAL_WAGER = 10n ** 18n;

/** The stake of the round on the board, or else of the next bet. */
export function wagerOf({ showing, host, stake }: CabinetState): bigint {
  if (showing) return showing.slip?.wager ?? NOMINAL_WAGER;
  if (!host.tokenKnown) return NOMINAL_WAGER;
  return host.round && 'wager' in host.round ? host.round.wager : stake;
}

/** What the round on the board was staked in. */
export function tokenOf({ showing, host }: CabinetState): Token {
  return showing?.slip?.shared?.token ?? host.token;
}

export function isAutoplaying({ autoplay }: CabinetState): boolean {
  return autoplay?.stopped === null;
}

/** A round, a path or autoplay is running, so the ticket, the board and the stake hold still. */
export function isBusy(state: CabinetState): boolean {
  return state.host.round !== null || phaseOf(state) === 'replaying' || isAutoplaying(state);
}

/** The one state that the parts of the game share. It is changed in patches. */
export interface CabinetStore {
  readonly state: CabinetState;
  set(patch: Partial<CabinetState>): void;
}
