import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import { appending, type Gate, replacing } from './gate.ts';
import { readLamps } from './lamps.ts';
import { tourScreens } from './screens.ts';
import { SCREENS, withPage } from './visit.ts';

// Written out again on purpose: a gate that imported the renderer's table would pass any change to it.
const INKS = {
  amber: [0x3d1f04, 0x8a4e08, 0xd07f14, 0xffa51e],
  green: [0x0a2b14, 0x1c7a34, 0x2fc754, 0x3dff6e],
  red: [0x2b0906, 0x7a1a15, 0xbf2822, 0xe8322a],
  white: [0xffffff],
};
const UNLIT = [0, 0x12151c];
const ALLOWED = new Set([...UNLIT, ...Object.values(INKS).flat()]);

/** A path link, and moments of its replay in milliseconds, with an ink that each must hold. */
const FRAMES = [
  // The glint on the wordmark, which is the one gradient, has passed by then.
  ['', [[800, 'green']]],
  [
    '#board=8-5&path=3',
    [
      [420, 'white'],
      [3400, 'green'],
    ],
  ],
  ['#board=8-5&path=10', [[3400, 'red']]],
] as const;

/** Glow mixes the inks, but no mix of them has more blue than it has red and green. */
function countStrayPixels(page: Page, screenshot: Buffer): Promise<number> {
  return page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([png]));
    const copy = new OffscreenCanvas(image.width, image.height).getContext('2d');
    copy?.drawImage(image, 0, 0);
    const pixels = copy?.getImageData(0, 0, image.width, image.height).data ?? [];
    let stray = 0;
    for (let at = 0; at < pixels.length; at += 4) {
      if (pixels[at + 2] > 64 && pixels[at + 2] > pixels[at + 1] + 16) stray++;
    }
    return stray;
  }, new Uint8Array(screenshot));
}

/** Returns the colours of the lamps. */
async function checkInks(page: Page, where: string): Promise<Set<number>> {
  const colours = new Set((await readLamps(page)).colours);
  for (const colour of colours) assert.ok(ALLOWED.has(colour), `#${colour.toString(16)} is not an ink, ${where}`);
  const stray = await countStrayPixels(page, await page.screenshot());
  assert.equal(stray, 0, `${stray} lit pixels are no mix of the inks, ${where}`);
  return colours;
}

/** Each screen is caught a moment after its last key, while its lights are still running. */
async function typeAndWait(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
  await page.clock.runFor(200);
}

export const inks: Gate = {
  title: 'Lit pixels keep to the four inks',
  check: (subject) =>
    withPage(subject, { viewport: SCREENS.gallery, reducedMotion: 'no-preference' }, async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.goto('/');
      for (const [link, moments] of FRAMES) {
        await page.evaluate((hash) => {
          history.replaceState(null, '', hash);
          dispatchEvent(new Event('hashchange'));
        }, link);
        let now = 0;
        for (const [moment, ink] of moments) {
          await page.clock.runFor(moment - now);
          now = moment;
          const where = `at ${moment} ms of /${link}`;
          assert.ok((await checkInks(page, where)).has(INKS[ink].at(-1) ?? 0), `no ${ink} ${where}`);
        }
      }
      await tourScreens(page, (screen) => checkInks(page, `on the ${screen}`), typeAndWait);
      return 'idle, striking, winning, losing and on every other screen';
    }),
  faults: [
    { name: 'a fifth ink', file: 'script', plant: replacing('#2FC754', '#2FC7C7'), caught: /2fc7c7 is not an ink/ },
    { name: 'a blue glow', file: 'style', plant: appending('#glow{filter:hue-rotate(120deg)}'), caught: /no mix/ },
  ],
};
