import type { FinishedRound } from '../../../bridge/round.ts';

/** A pause between two rounds counts as time played up to this long. The rest of it is time away. */
const LONGEST_PAUSE_MS = 5 * 60_000;

/** The totals of the rounds whose endings the player has seen since the page opened. It is never stored. */
export interface Visit {
  readonly rounds: number;
  readonly staked: bigint;
  readonly returned: bigint;
  readonly playedMs: number;
  /**
   * The net before the first round, which is 0, and after each round. These are only drawn, so floats will do, and
   * React's development build throws on a list of bigints among a component's props.
   */
  readonly nets: readonly number[];
  /** When the last round was shown, or when the visit began. */
  readonly lastAt: number;
}

export function startVisit(now: number): Visit {
  return { rounds: 0, staked: 0n, returned: 0n, playedMs: 0, nets: [0], lastAt: now };
}

/** Adds a round at the moment when its ending is shown. A refund was no bet, so it changes nothing. */
export function recordRound(
  visit: Visit,
  { status, wager, payout }: Pick<FinishedRound, 'status' | 'wager' | 'payout'>,
  now: number,
): Visit {
  if (status === 'refunded') return visit;
  const [staked, returned] = [visit.staked + wager, visit.returned + payout];
  return {
    rounds: visit.rounds + 1,
    staked,
    returned,
    playedMs: visit.playedMs + Math.min(LONGEST_PAUSE_MS, now - visit.lastAt),
    nets: [...visit.nets, Number(returned - staked)],
    lastAt: now,
  };
}

/** Time played in its two largest units: `45 s`, `12 min 5 s` or `2 h 3 min`. */
export function durationText(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A graph of the net, with rows counted from the top. Each column is the span of rows that the line covers there. */
export interface NetGraph {
  readonly zeroRow: number;
  readonly columns: readonly { readonly top: number; readonly bottom: number; readonly ahead: boolean }[];
}

/** Fits a series of nets that starts at 0 into a box. Where rounds share a column, it spans them all, so no big win drops out. */
export function graphOf(nets: Visit['nets'], width: number, height: number): NetGraph {
  const descending = nets.toSorted((a, b) => b - a);
  const highest = descending[0];
  const range = highest - descending[nets.length - 1];
  const rowOf = (net: number) => (range === 0 ? height >> 1 : Math.floor(((highest - net) / range) * (height - 1)));
  const lastIn = (column: number) => Math.ceil(((column + 1) * nets.length) / width) - 1;
  const columns = Array.from({ length: width }, (_, column) => {
    // A column starts from the end of the one before, which joins the line up.
    const rows = nets.slice(Math.max(0, lastIn(column - 1)), lastIn(column) + 1).map(rowOf);
    return { top: Math.min(...rows), bottom: Math.max(...rows), ahead: nets[lastIn(column)] >= 0 };
  });
  return { zeroRow: rowOf(0), columns };
}
