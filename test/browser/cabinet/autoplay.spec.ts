import { expect, test } from '../support/site.ts';
import { button, openCabinet, press, purseIs, roundOn, seedWhere } from './support.ts';

const BET = { board: '8-5', ticket: 'came-back' };

/** The first rounds of a reel, as W for a win of 34 and L for a loss of 20. */
const resultsOf = (seed, count) =>
  Array.from({ length: count }, (_, index) => (roundOn(seed, index + 1, BET).value > 0n ? 'W' : 'L')).join('');

/** Lets time pass in jumps, which spares the page the frames in between. */
async function playUntil(page, sentence) {
  const said = async () => {
    for (let jump = 0; jump < 8; jump++) await page.clock.fastForward(400);
    return page.getByRole('alert').textContent();
  };
  await expect.poll(said, { intervals: [0] }).toContain(sentence);
}

for (const [keys, results, sentence] of [
  [['1', '1', '1', '1', '2'], 'WLWLW', 'all its rounds are played'],
  [Array(7).fill('2'), 'LL', 'one more loss would pass your loss limit'],
  [['2', '3'], 'WW', 'you reached your profit target'],
]) {
  test(`autoplay stops when ${sentence}`, async ({ page, site }) => {
    await openCabinet(page, site, { seed: seedWhere((seed) => resultsOf(seed, results.length) === results) });
    await press(page, 't', 'a', 'Enter');
    await expect(page.getByRole('dialog', { name: 'Autoplay' })).toContainText('Set a loss limit first.');
    await press(page, ...keys, 'Enter');
    await playUntil(page, sentence);
    await page.clock.fastForward(60_000);
    const [staked, returned] = [20 * results.length, 34 * results.replaceAll('L', '').length];
    await purseIs(page, 2000 - staked + returned);
    await press(page, 'l');
    await expect(page.getByRole('dialog')).toContainText(`Staked ${staked}. Returned ${returned}.`);
  });
}

test('autoplay stops on a big win, a key, a click and a hidden tab, and says which', async ({ page, site }) => {
  const seed = seedWhere((seed) => roundOn(seed, 1, { ...BET, ticket: 'two-down' }).value > 0n);
  await openCabinet(page, site, { seed });
  await press(page, 't', '4', 'a', '2', '4', 'Enter');
  await playUntil(page, 'you had a big win');
  await purseIs(page, 2067);

  const hide = () =>
    page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
  for (const [index, [interrupt, sentence]] of [
    [() => press(page, 'h'), 'you pressed a key'],
    [() => button(page, 'Help').click({ force: true }), 'you tapped or clicked'],
    [hide, 'the tab was hidden'],
  ].entries()) {
    await press(page, 'a');
    await button(page, 'Start autoplay').dblclick();
    await expect(button(page, 'Stop autoplay')).toBeVisible();
    await interrupt();
    await expect(page.getByRole('alert')).toContainText(sentence);
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await press(page, 's');
    await page.clock.fastForward(60_000);
    await press(page, 'l');
    await expect(page.getByRole('dialog')).toContainText(`${index + 2} rounds in`);
    await press(page, 'Escape');
  }
});
