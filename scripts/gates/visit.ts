import assert from 'node:assert/strict';
import type { BrowserContextOptions, Page } from '@playwright/test';
import type { Subject } from './gate.ts';

/** One viewport for each of the four lattices. */
export const SCREENS = {
  phone: { width: 390, height: 844 },
  turned: { width: 844, height: 390 },
  gallery: { width: 900, height: 1100 },
  desktop: { width: 1920, height: 1080 },
};

/** The smallest landscape and portrait lattices, where a string has least room. */
export const TIGHT_SCREENS = [
  { width: 768, height: 456 },
  { width: 320, height: 568 },
];

/** tsx wraps inner functions in __name, also in those that are sent to the page. */
export const TSX_SHIM = 'globalThis.__name = (fn) => fn';

/** Runs `use` on a blank page that can reach only the subject. Any other request, or a page error, fails the gate. */
export async function withPage<Result>(
  { browser, url }: Subject,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const context = await browser.newContext({ baseURL: url, reducedMotion: 'reduce', ...options });
  const problems: string[] = [];
  try {
    await context.addInitScript(TSX_SHIM);
    await context.route(
      (target) => target.origin !== new URL(url).origin,
      (route) => {
        problems.push(`the page calls a third party: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    page.on('pageerror', (error) => problems.push(`the page threw: ${error.message}`));
    const result = await use(page);
    assert.equal(problems.length, 0, problems.join('; '));
    return result;
  } finally {
    await context.close();
  }
}

/** Waits until the lamps show whatever has happened so far. */
function painted(page: Page): Promise<unknown> {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function openCabinet(page: Page, path = '/'): Promise<void> {
  await page.goto(path);
  await page.locator('#lamps[data-misprints]').waitFor({ state: 'attached' });
  await page.locator('#primary').waitFor({ state: 'attached' });
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
    await painted(page);
  }
}
