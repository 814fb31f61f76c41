import type { Locator, Page } from '@playwright/test';

async function centreOf(control: Locator) {
  // A trial waits until the control can be pressed, and scrolls to it.
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2] as const;
}

/**
 * Plays both halves of a gesture with the page's timers stopped, so that they count as close together however loaded
 * the machine is. `between` waits for what the first half brings about. The page needs `page.clock.install()`.
 */
export async function twice(page: Page, half: () => Promise<unknown>, between: () => Promise<unknown>) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await half();
  await between();
  await half();
  await page.clock.resume();
}

/** Two taps on one spot. They are sent as single clicks, as Safari on a phone reports them. */
export async function doubleTap(control: Locator, between: () => Promise<unknown>) {
  const page = control.page();
  const at = await centreOf(control);
  await twice(page, () => page.mouse.click(...at), between);
}

/** Does to the page what "Translate this page" does, now and to all text that appears later. */
export function translate(page: Page) {
  return page.evaluate(() => {
    function swapText() {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) nodes.push(walker.currentNode);
      for (const node of nodes.filter(({ parentElement }) => !parentElement.closest('font, svg, [translate=no]'))) {
        node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data }));
      }
    }
    swapText();
    new MutationObserver(swapText).observe(document.body, { childList: true, subtree: true });
  });
}
