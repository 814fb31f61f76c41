/** Gain stages that fall to this are inaudible; an exponential ramp cannot reach 0. */
const SILENT = 0.0001;

const ROOT_HERTZ = 220;

/** The horn and the organ share one root, so that they play in the same key. */
export function pitchAbove(semitones: number): number {
  return ROOT_HERTZ * 2 ** (semitones / 12);
}

/** A gain that opens at `at`, holds, and dies away by `at + length`. */
export function envelope(context: BaseAudioContext, at: number, peak: number, attack: number, length: number) {
  const stage = context.createGain();
  stage.gain.setValueAtTime(0, at);
  stage.gain.linearRampToValueAtTime(peak, at + attack);
  stage.gain.linearRampToValueAtTime(peak * 0.7, at + attack + (length - attack) * 0.3);
  stage.gain.exponentialRampToValueAtTime(SILENT, at + length);
  return stage;
}

export function oscillator(context: BaseAudioContext, type: OscillatorType, hertz: number, at: number, length: number) {
  const source = context.createOscillator();
  source.type = type;
  source.frequency.setValueAtTime(hertz, at);
  source.start(at);
  source.stop(at + length);
  return source;
}

export function filter(context: BaseAudioContext, type: BiquadFilterType, hertz: number, q: number) {
  const stage = context.createBiquadFilter();
  stage.type = type;
  stage.frequency.value = hertz;
  stage.Q.value = q;
  return stage;
}
