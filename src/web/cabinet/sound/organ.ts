import { envelope, oscillator, pitchAbove } from './synth.ts';

/** Each pipe's multiple of its note's pitch, and its loudness. */
const PIPES = [
  [1, 0.07],
  [2, 0.035],
  [3, 0.02],
];

/** A tune is a run of single notes and then a held chord, all in semitones above the horn's root. */
interface Tune {
  readonly run: readonly number[];
  readonly step: number;
  readonly chord: readonly number[];
  readonly hold: number;
}

/**
 * The break climbs to a suspended chord on the fifth, which sounds like a question. A cash-out answers it on the root:
 * in the major if it is above the stake, and with a bare, falling fifth if not, so that a loss is never cheered.
 */
const TUNES = {
  break: { run: [-5, 0, 4, 7, 12], step: 0.085, chord: [7, 12, 14, 19], hold: 2.4 },
  gain: { run: [12, 16, 19, 24, 28, 31], step: 0.05, chord: [12, 16, 19, 24], hold: 1.3 },
  salvage: { run: [7], step: 0.14, chord: [0, 7], hold: 0.6 },
} satisfies Record<string, Tune>;

/** A ballpark organ: three sine pipes to a note. */
export function playOrgan(context: BaseAudioContext, at: number, tune: keyof typeof TUNES): void {
  const { run, step, chord, hold } = TUNES[tune];
  const sound = (semitones: number, start: number, length: number) => {
    for (const [multiple, peak] of PIPES) {
      oscillator(context, 'sine', multiple * pitchAbove(semitones), start, length)
        .connect(envelope(context, start, peak, 0.008, length))
        .connect(context.destination);
    }
  };
  for (const [index, semitones] of run.entries()) sound(semitones, at + index * step, 3 * step);
  for (const semitones of chord) sound(semitones, at + run.length * step, hold);
}
