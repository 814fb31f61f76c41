import { build } from 'vite';
import { paceOf } from '../../../src/web/cabinet/game/pacing.ts';
import { expect, test } from '../support/site.ts';
import { openCabinet, press } from './support.ts';

const RATE = 16_000;

/** Plays `[seconds, cue]` pairs through the real graphs, offline. */
async function render(page, seconds, cues) {
  const lib = { entry: 'src/web/cabinet/sound/speaker.ts', formats: ['iife'], name: 'Sound' };
  const [{ output }] = await build({ configFile: false, logLevel: 'warn', build: { lib, write: false } });
  await page.addScriptTag({ content: output[0].code });
  return page.evaluate(
    async ([length, rate, timed]) => {
      const context = new OfflineAudioContext(1, length * rate, rate);
      let noise = 1;
      const play = window.Sound.createSpeaker(context, () => {
        noise = (noise * 16_807) % 2_147_483_647;
        return noise / 2_147_483_647;
      });
      for (const [at, cue] of timed) play(cue, at);
      return (await context.startRendering()).getChannelData(0);
    },
    [seconds, RATE, cues],
  );
}

const cut = (samples, from, to) => samples.subarray(from * RATE, to * RATE);
const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
const rmsOf = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);

function strengthAt(samples, hertz) {
  const along = (wave) =>
    samples.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
  return Math.hypot(along(Math.sin), along(Math.cos));
}

function pitchOf(samples) {
  const candidates = Array.from({ length: 300 }, (_, step) => 100 + 10 * step);
  const strengths = candidates.map((hertz) => strengthAt(samples, hertz));
  return candidates[strengths.indexOf(Math.max(...strengths))];
}

test('the relay has its pitches', async ({ page }) => {
  const points = ['winner', 'loser'].map((scorer) => ({ kind: 'point', scorer, distance: null }));
  const cues = [...points, ...[1.16, 9.8, 96.03].map((price) => ({ kind: 'menu', price }))];
  const samples = await render(
    page,
    1,
    cues.map((cue, index) => [index / 8, cue]),
  );
  [1900, 1150, 630, 1200, 2400].forEach((hertz, index) => {
    expect(Math.abs(pitchOf(cut(samples, index / 8, index / 8 + 0.0625)) - hertz)).toBeLessThanOrEqual(20);
  });
});

test('the horn is a major chord for a win and a sour one for a loss', async ({ page }) => {
  const samples = await render(page, 4, [
    [0, { kind: 'verdict', won: true }],
    [2.5, { kind: 'verdict', won: false }],
  ]);
  const notesOf = (chord) => {
    const semitones = Array.from({ length: 18 }, (_, index) => index - 9);
    const strengths = semitones.map((semitone) => strengthAt(chord, 220 * 2 ** (semitone / 12)));
    return semitones.filter((_, index) => strengths[index] > 0.7 * Math.max(...strengths));
  };
  expect(notesOf(cut(samples, 0, 0.5))).toEqual([0, 4, 7]);
  expect(notesOf(cut(samples, 2.5, 2.8))).toEqual([-7, -6, -1]);
});

test('the crowd grows as the distance shrinks, and a hush is silent', async ({ page }) => {
  const cues = [3, 2, 1, 0].map((distance, index) => [index, { kind: 'point', scorer: 'loser', distance }]);
  const samples = await render(page, 5, [...cues, [4, { kind: 'hush' }]]);
  const levels = [0, 1, 2, 3, 4].map((second) => rmsOf(cut(samples, second + 0.5, second + 1)));
  for (const index of [1, 2, 3]) expect(levels[index]).toBeGreaterThan(1.4 * levels[index - 1]);
  expect(levels[4]).toBeLessThan(1e-5);
});

test('turbo wins back to back, with their horns overlapping, do not clip', async ({ page }) => {
  const beats = paceOf({ board: '8-5', ticket: 'four-down' }, 0);
  const cues = [0, 0.75, 1.5, 2.25].flatMap((start) => [
    [start, { kind: 'menu', price: 96.03 }],
    ...beats.map(({ scorer }, index) => [start + 0.055 * index, { kind: 'point', scorer, distance: 0 }]),
    [start + 0.715, { kind: 'verdict', won: true }],
  ]);
  const peak = peakOf(await render(page, 5, cues));
  expect(peak).toBeGreaterThan(0.3);
  expect(peak).toBeLessThan(1);
});

test('a break is heard over a hushed crowd, dies away, and does not clip under a quick cash-out', async ({ page }) => {
  const samples = await render(page, 7, [
    [0, { kind: 'point', scorer: 'loser', distance: 0 }],
    [0.3, { kind: 'break' }],
    [4, { kind: 'break' }],
    [4.2, { kind: 'cash-out', gained: true }],
  ]);
  expect(rmsOf(cut(samples, 0.8, 1.3))).toBeGreaterThan(0.05);
  expect(rmsOf(cut(samples, 3.3, 4))).toBeLessThan(1e-5);
  expect(peakOf(samples)).toBeLessThan(1);
});

test('the page makes no audio context until sound is switched on', async ({ page, site }) => {
  await page.addInitScript(() => {
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.contexts.push(this);
      }
    };
  });
  await openCabinet(page, site);
  await press(page, '1', 'Enter', 's');
  expect(await page.evaluate(() => window.contexts.length)).toBe(0);
  await press(page, 'm', 'Enter', '2');
  await expect.poll(() => page.evaluate(() => window.contexts.map(({ state }) => state))).toEqual(['running']);
});
