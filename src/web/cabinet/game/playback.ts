import { type PacedBeat, TURBO_MS } from './pacing.ts';

interface PlaybackDeps {
  turbo(): boolean;
  strike(beat: PacedBeat): void;
  /** How long to wait between the last beat and `finish`, in turbo too. */
  readonly rest: number;
  finish(): void;
}

/** Plays beats on timers, which also run in a hidden tab. Returns the function that stops them. */
export function playBeats(beats: readonly PacedBeat[], deps: PlaybackDeps): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let due = performance.now();
  // Each wait counts from when the last was due, so late timers do not add up; a long stall is not made up for.
  const after = (wait: number, next: () => void) => {
    due = Math.max(due, performance.now() - TURBO_MS / 2) + wait;
    timer = setTimeout(next, due - performance.now());
  };
  const play = (index: number) => {
    const beat = beats.at(index);
    if (!beat) return deps.rest > 0 ? after(deps.rest, deps.finish) : deps.finish();
    const { hold, length } = deps.turbo() ? { hold: 0, length: TURBO_MS } : beat;
    const strike = () => {
      after(length - hold, () => play(index + 1));
      deps.strike(beat);
    };
    if (hold === 0) strike();
    else after(hold, strike);
  };
  timer = setTimeout(play, 0, 0);
  return () => clearTimeout(timer);
}
