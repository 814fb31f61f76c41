import type { FinishedRound } from '../../../bridge/round.ts';

/** A pause between two rounds counts as time played up to this long. The rest of it is time away. */
const LONGEST_PAUSE_MS = 5 * 60_000;

/** The totals of the rounds whose endings the player has seen since the page opened. It is never stored. */
export interface Visit {
  readonly rounds: number;
  readonly staked: bigint;
  readonly returned: bigint;
  readonly playedMs: number;
  /** The net before the first round, which is 0, and after each round. */
  readonly nets: readonly bigint[];
  /** When the last round was shown, or when the visit began. */
  readonly lastAt: number;
}

export function startVisit(now: number): Visit {
  return { rounds: 0, staked: 0n, returned: 0n, playedMs: 0, nets: [0n], lastAt: now };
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
    nets: [...visit.nets, returned - staked],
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

/** Fits the whole visit into a box. Where rounds share a column, it spans all of them, so no big win drops out. */
export function graphOf({ nets }: Visit, width: number, height: number): NetGraph {
  const descending = nets.toSorted((a, b) => Number(b - a));
  const highest = descending[0];
  const range = highest - descending[nets.length - 1];
  const rowOf = (net: bigint) => (range === 0n ? height >> 1 : Number(((highest - net) * BigInt(height - 1)) / range));
  const lastIn = (column: number) => Math.ceil(((column + 1) * nets.length) / width) - 1;
  const columns = Array.from({ length: width }, (_, column) => {
    // A column starts from the end of the one before, which joins the line up.
    const rows = nets.slice(Math.max(0, lastIn(column - 1)), lastIn(column) + 1).map(rowOf);
    return { top: Math.min(...rows), bottom: Math.max(...rows), ahead: nets[lastIn(column)] >= 0n };
  });
  return { zeroRow: rowOf(0n), columns };
}
