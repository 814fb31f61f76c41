import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { createPublicClient, http } from 'viem';
import { listen } from '../../src/devnet/http/listen.ts';
import { button, sit } from './escrow/support/casino.ts';

function start(env) {
  const storage = mkdtempSync(join(tmpdir(), 'tables-'));
  const anyPorts = { SITE_PORT: '0', HOST_PORT: '0', CHAIN_PORT: '0', SERVICE_PORT: '0' };
  // In a process group of its own, so that Ctrl-C can be sent as a terminal sends it.
  const child = spawn('npm', ['start'], {
    detached: true,
    env: { ...process.env, ...anyPorts, TABLE_STORAGE: storage, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  const closed = once(child, 'close').finally(() => rmSync(storage, { recursive: true }));
  return { child, closed, output: () => output };
}

const answers = (url) =>
  fetch(url).then(
    () => true,
    () => false,
  );

test('npm start brings everything up, and Ctrl-C stops it all', async ({ page }, testInfo) => {
  const file = testInfo.outputPath('addresses.json');
  const { child, closed, output } = start({ ADDRESSES_FILE: file });
  let origins;
  try {
    await expect.poll(output, { timeout: 150_000 }).toContain('Ctrl-C stops everything.');
    origins = [...new Set(output().match(/http:\/\/127\.0\.0\.1:\d+/g))];
    expect(await Promise.all(origins.map(answers))).toEqual([true, true, true, true]);
    const addresses = JSON.parse(readFileSync(file, 'utf8'));
    expect([addresses.site, addresses.hostPage, addresses.tableService, addresses.rpc]).toEqual(origins);
    const { casino, vault, token } = addresses.casino;
    expect(output()).toMatch(new RegExp(`Casino +${casino}\nCasino vault +${vault}\nCasino token.* ${token}\n`));
    await page.goto(output().match(/local casino +(\S+)/)[1]);
    await expect(
      page
        .frameLocator('iframe')
        .getByText(/chain VRF/i)
        .first(),
    ).toBeAttached();

    await page.goto(`${origins[0]}/poker/`);
    const { escrow } = await (await fetch(`${origins[0]}/site.config.json`)).json();
    const chain = createPublicClient({ transport: http(escrow.rpc), cacheTime: 0 });
    const idle = await chain.getBlockNumber();
    await expect.poll(() => chain.getBlockNumber(), 'an idle chain keeps time').toBeGreaterThan(idle);
    await button(page, 'Open an escrowed table').click();
    await page.waitForURL(/#escrow=/);
    await sit(page, page.url(), 'Ann', '5');
    await button(page, 'Add Riemann').click();
    await button(page, 'Fold').click();
    await expect(page.getByTestId('ended-hand')).toHaveText(/Hand 1 settled.*✓ matches this page/);
  } finally {
    process.kill(-child.pid, 'SIGINT');
    await closed;
  }
  await expect.poll(() => Promise.all(origins.map(answers))).toEqual([false, false, false, false]);
  await expect.poll(() => existsSync(file)).toBe(false);
});

test('npm start names a port that is taken', async () => {
  const squatter = await listen('a test', 0);
  const { port } = new URL(squatter.url);
  const { closed, output } = start({ CHAIN_PORT: port });
  expect((await closed)[0]).toBe(1);
  expect(output()).toContain(`Port ${port}, for the chain, is already in use. Free it, or set CHAIN_PORT to another.`);
  await squatter.stop();
});
