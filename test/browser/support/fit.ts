import { expect, type Page } from '@playwright/test';

/** Phones as browsers leave them once their own bars are drawn: upright, and a large and a small one on their sides. */
export const PHONE_SIZES = [
  { width: 390, height: 720 },
  { width: 844, height: 390 },
  { width: 667, height: 375 },
];

/** No `parts` overlap, those that are `vital` are wholly on the screen, and no text is under 12 px. */
export async function expectFit(page: Page, parts: string, vital: string) {
  for (const part of await page.locator(vital).all()) await expect(part).toBeInViewport({ ratio: 0.97 });
  const faults = await page.evaluate((selector) => {
    const boxes = [...document.querySelectorAll(selector)].map((part) => [
      part.className,
      part.getBoundingClientRect(),
    ]);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const overlaps = boxes.flatMap(([name, box], index) =>
      boxes.slice(index + 1).flatMap(([other, next]) => (meet(box, next) ? `${name} overlaps ${other}` : [])),
    );
    const small = [...document.querySelectorAll('body :not(svg *)')]
      .filter((part) => part.firstChild?.nodeType === Node.TEXT_NODE)
      .filter((part) => Number.parseFloat(getComputedStyle(part).fontSize) < 12)
      .map((part) => `small text: ${part.textContent}`);
    return [...overlaps, ...small];
  }, parts);
  expect(faults).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
