import { NO_TALLY } from '../../../src/sdk/blackjack/tally.ts';
import { DATABASE } from '../../../src/web/ui/bank/indexed-db.ts';
import { riggedDeck } from '../../unit/sdk/blackjack/support/games.ts';
import { pressKey } from '../support/keys.ts';

export const button = (page, name) => page.getByRole('button', { name });
export const felt = (page) => page.getByRole('region', { name: 'Blackjack table' }).first();
export const commentary = (page) => page.getByRole('log', { name: 'Table commentary' });
export const balance = (page) => page.getByTestId('balance');

export const offered = (page) =>
  page.locator('.bj-actions button').evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.action));

export { expectAccessible } from '../support/axe.ts';

/** Stops every animation where it is, now and from now on, until the function that it resolves to is called. */
export async function pauseMotion(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  return () => devtools.send('Animation.setPlaybackRate', { playbackRate: 1 });
}

/** Stores a solo game, as the page itself would have, and reloads. */
export async function storeGame(page, site, state) {
  await page.goto(`${site}/blackjack/`);
  await felt(page).waitFor();
  await page.evaluate(
    ([name, state]) =>
      new Promise((resolve) => {
        indexedDB.open(name).onsuccess = ({ target }) => {
          const tx = target.result.transaction('slots', 'readwrite');
          tx.objectStore('slots').put({ version: 1, state }, 'blackjack');
          tx.oncomplete = () => resolve(target.result.close());
        };
      }),
    [DATABASE, state],
  );
  await page.reload();
  await felt(page).waitFor();
}

/** Opens the page after a first round that was a push of two naturals, with `names` next in the shoe. */
export function openWithShoe(page, site, names) {
  const deal = { round: 1, time: 0, players: [{ name: 'You', sitting: 1 }], stakes: [100], actions: [] };
  const dealer = { shoe: 1, deck: riggedDeck(`Ac Ad Jc Jd ${names}`), discarded: 0, deal };
  return storeGame(page, site, { dealer, tally: NO_TALLY });
}

/** Presses each key in turn, once the one before it has changed what the table says. */
export async function playKeys(page, keys) {
  for (const key of keys) {
    const before = await commentary(page).textContent();
    await pressKey(page, key);
    await page.waitForFunction((text) => document.querySelector('[role=log]').textContent !== text, before);
  }
}
