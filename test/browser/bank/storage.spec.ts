import { readFileSync } from 'node:fs';
import { storeRecords } from '../../../scripts/support/stored-bank.ts';
import { NEW_QUIZ, QUIZ_SLOT } from '../../../src/sdk/bank/quiz.ts';
import { DAY, START } from '../../support/bank.ts';
import { expect, test } from '../support/site.ts';
import { alertsIn, arrange, balance, button, downloadFrom, expectAccessible, leaving, race, visit } from './support.ts';

test('two tabs racing for the last jbit spend it once', async ({ page, context, site }) => {
  await arrange(page, site, leaving(100));
  const tabs = [await visit(page, site, 'market'), await visit(await context.newPage(), site, 'market')];
  await race(tabs, 'Long');
  await expect.poll(() => alertsIn(tabs)).toEqual(['That needs 1.00 jbits, and the bank holds 0.00.']);
  for (const tab of tabs) {
    await expect(balance(tab)).toHaveText('0.00');
    await expect(button(tab, 'Close for 1.00')).toHaveCount(1);
  }
});

test('a player at zero sees how to earn, and the timer pays on time and while away', async ({
  page,
  context,
  site,
}) => {
  await arrange(page, site, leaving(0));
  await visit(page, site);
  const advice = page.getByRole('region', { name: 'How to earn jbits' });
  await expect(advice).toContainText('A free refill adds 1.00 in 5:10');
  await expect(advice.getByRole('link', { name: 'Memory 51' })).toHaveAttribute('href', '/bank/#memory');
  await expectAccessible(page);
  await context.clock.setFixedTime(START + 309_000);
  await expect(page.getByTestId('refill')).toHaveText('+1.00 in 0:01');
  await expect(balance(page)).toHaveText('0.00');
  await context.clock.setFixedTime(START + 310_000);
  await expect(balance(page)).toHaveText('1.00');
  await expect(advice).toBeHidden();

  await page.close();
  await context.clock.setFixedTime(START + 5 * 86_400_000);
  await expect(balance(await visit(await context.newPage(), site))).toHaveText('8.00');
});

test('every page that uses jbits shows the balance, the next refill and how to earn', async ({ page, site }) => {
  await arrange(page, site, leaving(0));
  for (const path of ['/poker/', '/blackjack/', '/bank/']) {
    await page.goto(new URL(path, site).href);
    await expect(balance(page)).toHaveText('0.00');
    await expect(page.getByTestId('refill')).toHaveText('+1.00 in 5:10');
    await expect(page.getByRole('region', { name: 'How to earn jbits' })).toBeVisible();
  }
});

test('a corrupt bank is kept, offered, and replaced only when asked twice', async ({ page, context, site }) => {
  await arrange(page, site, leaving(300));
  await storeRecords(page, site, { account: [['account', { version: 1, balance: 'lots' }]] });
  const other = await visit(await context.newPage(), site);
  await visit(page, site);
  await expect(page.getByRole('alert')).toContainText('"balance" is wrong');
  await page.reload();
  await button(page, 'Start a fresh bank').click();
  await expect(balance(page)).toHaveCount(0);
  await expectAccessible(page);

  const { contents } = JSON.parse(await downloadFrom(page, 'Download the stored bank'));
  expect(contents.account).toContainEqual(['account', { version: 1, balance: 'lots' }]);
  expect(contents.receipts.map(([, receipt]) => receipt.balance)).toEqual([800, 300]);
  await button(page, 'Erase it').click();
  for (const tab of [page, other]) await expect(balance(tab)).toHaveText('8.00');
});

test('where storage is denied, the page plays from memory and says so', async ({ page, site }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('The user denied permission to access the database.', 'SecurityError');
    };
  });
  await page.clock.setFixedTime(START);
  await visit(page, site, 'market');
  await expect(page.getByText('you are playing from memory')).toBeVisible();
  await button(page, 'Short').click();
  await expect(balance(page)).toHaveText('7.00');
});

test('full storage is explained, and no jbit moves until there is room', async ({ page, context, site }) => {
  const browser = await context.newCDPSession(page);
  const origin = new URL(site).origin;
  await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await context.clock.setFixedTime(START);
  await visit(page, site, 'market');
  await expect(page.getByText('storage is full').first()).toBeVisible();
  await browser.send('Storage.overrideQuotaForOrigin', { origin });
  await page.reload();
  await expect(balance(page)).toHaveText('8.00');
  await expect(page.getByText('storage is full')).toHaveCount(0);
});

test('a bank stored in version 1 opens', async ({ page, site }) => {
  const { contents } = JSON.parse(readFileSync('test/fixtures/bank-v1.json', 'utf8'));
  const [[, account]] = contents.account;
  await page.clock.setFixedTime(account.clock.seen);
  await storeRecords(page, site, contents);
  await visit(page, site, 'fed');
  await expect(balance(page)).toHaveText((account.balance / 100).toFixed(2));
  await expect(page.getByTestId('reconciliation')).toContainText('adds up to the cent');
});

test('after the daily cap, an empty bank is not told to earn more today', async ({ page, site }) => {
  await arrange(page, site, async (store) => {
    await leaving(0)(store);
    await store.transact(QUIZ_SLOT, () => ({ state: { ...NEW_QUIZ, earnings: [{ day: START / DAY, cents: 800 }] } }));
  });
  await visit(page, site);
  const advice = page.getByRole('region', { name: 'How to earn jbits' });
  await expect(advice).toContainText('has paid all that it pays in a day');
  await expect(advice.getByRole('link')).toHaveCount(0);
});

test('a handle that is closed with no event, and a first open that never answers, cost nothing', async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    let opens = 0;
    IDBFactory.prototype.open = function (...terms) {
      const request = open.apply(this, terms);
      if (opens++ === 0) request.addEventListener('success', (event) => event.stopImmediatePropagation());
      else request.addEventListener('success', () => Object.assign(window, { handle: request.result }));
      return request;
    };
  });
  await page.clock.setFixedTime(START);
  await visit(page, site, 'market');
  await expect(button(page, 'Long')).toBeVisible();
  await page.evaluate(() => window.handle.close());
  await button(page, 'Long').click();
  await expect(balance(page)).toHaveText('7.00');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('when no open answers, the page says so and can play without touching what is stored', async ({
  page,
  context,
  site,
}) => {
  await arrange(page, site, leaving(300));
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (...terms) {
      const request = open.apply(this, terms);
      request.addEventListener('success', (event) => event.stopImmediatePropagation());
      return request;
    };
  });
  await visit(page, site);
  await expect(page.getByText('Waiting for this browser to open your saved jbits')).toBeVisible();
  await button(page, 'Play without saving').click();
  await expect(balance(page)).toHaveText('8.00');
  await expect(page.getByText('you are playing from memory')).toBeVisible();
  await expect(balance(await visit(await context.newPage(), site))).toHaveText('3.00');
});
