import { envelope, filter, oscillator } from './synth.ts';

const ROOT_HERTZ = 220;

/** In semitones above the root: a major triad with its octave, or a low clash of a semitone and a tritone. */
const CHORDS = { won: [0, 4, 7, 12], lost: [-7, -6, -1] };

function chordHertz(verdict: keyof typeof CHORDS): number[] {
  return CHORDS[verdict].map((semitones) => ROOT_HERTZ * 2 ** (semitones / 12));
}

/** A stadium horn: sawtooth reeds through one muffler. The sour chord is shorter and sags as it ends. */
export function playHorn(context: BaseAudioContext, at: number, verdict: keyof typeof CHORDS): void {
  const won = verdict === 'won';
  const length = won ? 1.9 : 0.9;
  const muffler = filter(context, 'lowpass', won ? 2200 : 800, 0.7);
  muffler.connect(envelope(context, at, won ? 0.1 : 0.08, 0.03, length)).connect(context.destination);
  for (const hertz of chordHertz(verdict)) {
    const reed = oscillator(context, 'sawtooth', hertz, at, length);
    if (!won) reed.frequency.setTargetAtTime(hertz * 0.9, at + 0.3, 0.2);
    reed.connect(muffler);
  }
}
