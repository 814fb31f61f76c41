import { readFileSync } from 'node:fs';
import { START } from '../../support/bank.ts';
import { expect, test } from '../support/site.ts';
import { arrange, balance, button, downloadFrom, expectAccessible, leaving, visit } from './support.ts';

async function choose(page, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a file').click()]);
  await chooser.setFiles({ name: 'bank.json', mimeType: 'application/json', buffer });
}

test('a bank moves to another browser with its position and its hand, and the old one is kept', async ({
  page,
  browser,
  site,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Object.assign(window, { askedToKeep: true }).askedToKeep;
  });
  await page.clock.setFixedTime(START);
  await visit(page, site, 'market');
  await button(page, 'Long').click();
  await expect(balance(page)).toHaveText('7.00');
  expect(await page.evaluate(() => window.askedToKeep)).toBe(true);
  await page.goto(new URL('/poker/#solo', site).href);
  await button(page, /^Deal/).click();
  await expect(page.getByTestId('in-play')).toContainText('8.00');
  await visit(page, site, 'backup');
  const backup = await downloadFrom(page, 'Save a backup');

  const context = await browser.newContext();
  const other = await context.newPage();
  await arrange(other, site, leaving(300));
  const secondTab = await visit(await context.newPage(), site);
  await visit(other, site, 'backup');
  await choose(other, Buffer.from(backup.replace('"refillProgress":0', '"refillProgress":1')));
  await expect(other.getByRole('alert')).toContainText('do not match its checksum. Nothing was changed.');
  await choose(other, Buffer.from(`\ufeff${backup}\r\n`, 'utf16le'));
  await expect(other.getByRole('row', { name: /^Jbits/ })).toHaveText([/spend3.000.00/, /play0.008.00/]);
  await expectAccessible(other);
  await button(other, 'Replace my bank').dblclick();
  await expect(other.locator('.kept-banks li')).toHaveText([/3.00 jbits and 2 receipts/]);

  await expect(secondTab.locator('.receipts tbody tr')).toHaveText([/Solo Poker/, /Opened long/, /Welcome gift/]);
  await secondTab.getByRole('link', { name: 'Finish the hand of poker' }).click();
  await expect(secondTab.getByText('Riemann').first()).toBeVisible();
  await expect(button(secondTab, /^Deal/)).toHaveCount(0);
  await button(other, 'Switch back to it').click();
  for (const tab of [other, secondTab]) await expect(balance(tab)).toHaveText('3.00');

  await choose(other, readFileSync('test/fixtures/bank-statement-v1.json'));
  await expect(other.getByText('This file is a statement')).toBeVisible();
  await button(other, 'Replace my bank').click();
  await expect(balance(other)).toHaveText('16.24');
  await expect(other.locator('.kept-banks li')).toHaveCount(2);
  await context.close();
});
