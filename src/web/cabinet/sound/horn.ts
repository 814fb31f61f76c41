import { envelope, filter, oscillator, pitchAbove } from './synth.ts';

/** In semitones above the root: a major triad with its octave, or a low clash of a semitone and a tritone. */
const CHORDS = { won: [0, 4, 7, 12], lost: [-7, -6, -1] };

/** A stadium horn: sawtooth reeds through one muffler. The sour chord is shorter and sags as it ends. */
export function playHorn(context: BaseAudioContext, at: number, verdict: keyof typeof CHORDS): void {
  const won = verdict === 'won';
  const length = won ? 1.9 : 0.9;
  const muffler = filter(context, 'lowpass', won ? 2200 : 800, 0.7);
  muffler.connect(envelope(context, at, won ? 0.1 : 0.08, 0.03, length)).connect(context.destination);
  for (const hertz of CHORDS[verdict].map(pitchAbove)) {
    const reed = oscillator(context, 'sawtooth', hertz, at, length);
    if (!won) reed.frequency.setTargetAtTime(hertz * 0.9, at + 0.3, 0.2);
    reed.connect(muffler);
  }
}
