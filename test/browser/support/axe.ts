import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Waits for fades to end, since axe would judge the contrast of a half-drawn frame. */
export async function expectAccessible(page, { exclude = [] } = {}) {
  await page.evaluate(() => {
    const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < 5000);
    return Promise.allSettled(
      ending.filter(({ playState }) => playState === 'running').map(({ finished }) => finished),
    );
  });
  const axe = exclude.reduce((builder, selector) => builder.exclude(selector), new AxeBuilder({ page }));
  const { violations } = await axe.analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([]);
}
