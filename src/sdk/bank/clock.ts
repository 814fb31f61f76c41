import * as v from 'valibot';
import { timeSchema } from './receipt.ts';

export const HOUR_MS = 3_600_000;

export const clockSchema = v.object({
  /** The bank's own time. It equals the device's until that is set back, and it never runs backwards. */
  time: timeSchema,
  /** The device's time at the last reading. */
  seen: timeSchema,
  /** The latest time that the device has ever shown. */
  mark: timeSchema,
});

type Clock = Readonly<v.InferOutput<typeof clockSchema>>;

export function startClock(now: number): Clock {
  return { time: now, seen: now, mark: now };
}

/**
 * Moves the bank's time on. Time later than any that the device has shown always counts, even with no page open. Time
 * that the device shows again counts only up to `awake`, the milliseconds that a steady clock has measured since the last
 * reading. So winding the clock back and forth earns nothing twice, and correcting it does not stop the bank.
 */
export function advanceClock({ time, seen, mark }: Clock, now: number, awake: number): Clock {
  const fresh = Math.max(0, now - mark);
  const repeated = Math.max(0, Math.min(Math.min(now, mark) - seen, awake));
  return { time: time + fresh + repeated, seen: now, mark: Math.max(mark, now) };
}
