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
  await expect(page.getByRole('radio').first()).toBeAttached();
}

export const phaseIs = (page, phase) => expect(page.getByRole('main')).toHaveAttribute('data-phase', phase);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
