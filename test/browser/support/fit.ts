import { expect, type Page } from '@playwright/test';

/** Phones as browsers leave them once their own bars are drawn: upright, and a large and a small one on their sides. */
export const PHONE_SIZES = [
  { width: 390, height: 720 },
  { width: 844, height: 390 },
  { width: 667, height: 375 },
];

/** No text is under 12 px, and the page does not scroll sideways. */
export async function expectReadable(page: Page) {
  const small = await page.evaluate(() =>
    [...document.querySelectorAll('body :not(svg *)')]
      .filter((part) => part.firstChild?.nodeType === Node.TEXT_NODE)
      .filter((part) => Number.parseFloat(getComputedStyle(part).fontSize) < 12)
      .map((part) => part.textContent),
  );
  expect(small).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

/** No `parts` overlap, those that are `vital` are wholly on the screen, and the page is readable. */
export async function expectFit(page: Page, parts: string, vital: string) {
  for (const part of await page.locator(vital).all()) await expect(part).toBeInViewport({ ratio: 0.97 });
  const overlaps = await page.evaluate((selector) => {
    const boxes = [...document.querySelectorAll(selector)].map((part) => [
      part.className,
      part.getBoundingClientRect(),
    ]);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return boxes.flatMap(([name, box], index) =>
      boxes.slice(index + 1).flatMap(([other, next]) => (meet(box, next) ? `${name} overlaps ${other}` : [])),
    );
  }, parts);
  expect(overlaps).toEqual([]);
  await expectReadable(page);
}
