import { filter } from './synth.ts';

const LOOP_SECONDS = 2;
const LOUDEST = 0.42;

/** From 0 to 1: loudest with the lead on the ticket's row, and falling away with each point of distance. */
export function excitementAt(distance: number): number {
  return 0.6 ** distance;
}

/** Starts a silent crowd of filtered noise. The function it returns makes it louder and brighter, or hushes it. */
export function startCrowd(context: BaseAudioContext, random: () => number) {
  const noise = context.createBuffer(1, LOOP_SECONDS * context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = 2 * random() - 1;

  const voices = context.createBufferSource();
  voices.buffer = noise;
  voices.loop = true;
  const throat = filter(context, 'bandpass', 500, 0.9);
  const level = context.createGain();
  level.gain.value = 0;
  voices
    .connect(throat)
    .connect(filter(context, 'lowpass', 2400, 0.5))
    .connect(level)
    .connect(context.destination);
  voices.start();

  return (at: number, excitement: number) => {
    level.gain.setTargetAtTime(LOUDEST * excitement, at, excitement > 0 ? 0.08 : 0.025);
    throat.frequency.setTargetAtTime(500 + 600 * excitement, at, 0.08);
  };
}
