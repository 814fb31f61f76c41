import { type Beat, beatsOf } from '../../../sdk/replay/beats.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';
import { deficitNeeded } from '../../../sdk/replay/ticket.ts';

export const TURBO_MS = 55;

export interface PacedBeat extends Beat {
  /** From the lead to the ticket's row, after the point. */
  readonly distance: number;
  /** In milliseconds. The point is struck `hold` into its `length`. */
  readonly length: number;
  readonly hold: number;
  readonly silent: boolean;
}

/** A path's beats with their timing: slow where the ticket is in doubt, quick once it is not. */
export function paceOf(bet: Bet, pathId: number): PacedBeat[] {
  const deficit = deficitNeeded(bet.ticket);
  const beats = beatsOf(bet, pathId).map((beat) => ({ ...beat, distance: Math.abs(beat.lead + deficit) }));
  const deciding = beats.findIndex(({ status }) => status !== 'open');
  // A dead deficit ticket's own row is out of reach, so its near miss is one short of it.
  const nearMiss = beats.findIndex(
    ({ status, distance }, index) => index > deciding && status === 'dead' && distance === Math.min(1, deficit),
  );
  const lengthOf = ({ status, distance }: (typeof beats)[number], index: number) => {
    if (index === deciding) return 560;
    if (index === nearMiss) return 500;
    if (status === 'dead') return 90;
    if (status === 'won' || distance > 2) return 150;
    return distance === 2 ? 220 : 320;
  };
  return beats.map((beat, index) => ({
    ...beat,
    length: lengthOf(beat, index),
    hold: index === deciding ? 180 : 0,
    silent: index === nearMiss,
  }));
}
