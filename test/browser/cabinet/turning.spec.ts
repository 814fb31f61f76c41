import { expect, test } from '../support/site.ts';

test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true });

test('the board fits a phone that is turned to landscape and back, and BET stays on screen', async ({ page, site }) => {
  await page.goto(site);
  const bet = page.getByRole('button', { name: /^Bet 20/ });
  const stage = page.locator('#stage');
  await expect(bet).toBeAttached();
  const upright = await stage.boundingBox();
  for (let turn = 0; turn < 2; turn++) {
    await page.setViewportSize({ width: 844, height: 390 });
    await expect.poll(async () => (await stage.boundingBox()).width).toBeGreaterThan(840);
    expect((await stage.boundingBox()).height).toBeLessThanOrEqual(390);
    await expect(bet).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => stage.boundingBox()).toEqual(upright);
    expect(await page.evaluate(() => [visualViewport.scale, visualViewport.height])).toEqual([1, 844]);
    await expect(bet).toBeInViewport({ ratio: 1 });
  }
  await bet.tap();
  await expect(page.getByRole('log')).toContainText('Path ID');
});
