import { drawStretch, startRound } from '../../../src/sdk/replay/index.ts';
import { reelWord } from '../../../src/sdk/replay/receipt/reel.ts';
import { expect } from '../support/site.ts';

/** Opens the cabinet with a fixed reel and a clock that moves only when the test moves it. */
export async function openCabinet(page, url, { seed = 1 } = {}) {
  await page.addInitScript((first) => {
    let reel = first;
    crypto.getRandomValues = (bytes) => bytes.fill(reel++);
  }, seed);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(600_000);
  await page.goto(url);
  await expect(page.locator('#primary')).toBeAttached();
}

export const phaseIs = (page, phase) => expect(page.getByRole('main')).toHaveAttribute('data-phase', phase);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** A word of the reel that `openCabinet` loads for this seed. */
export const wordOf = (seed, round, breaks = 0) =>
  reelWord(`0x${seed.toString(16).padStart(2, '0').repeat(32)}`, round, breaks);

/** A round of 20 chips on that reel, as far as its first stop. */
export const roundOn = (seed, round, bet, until = 13) => drawStretch(startRound(bet, 20n, until), wordOf(seed, round));

export const seedWhere = (holds) => Array.from({ length: 256 }, (_, seed) => seed).find(holds);

export const button = (page, name) => page.getByRole('button', { name });

export const purseIs = (page, chips) =>
  expect(page.locator('#purse')).toContainText(`Purse ${chips.toLocaleString('en-US')} chips.`);
