import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseManifest } from '../../../src/devnet/host/core/manifest.ts';
import { DEFAULT_QUIRKS, makeQuery, parseQuirks } from '../../../src/devnet/host/core/quirks.ts';
import { ShownBalance } from '../../../src/devnet/host/core/shown-balance.ts';
import { makeSnapshot } from '../../../src/devnet/host/core/snapshot.ts';
import { frameHeight } from '../../../src/devnet/host/page/game-frame.tsx';

it('reads back the query string that it writes', () => {
  const quirks = { ...DEFAULT_QUIRKS, race: 'on', wallet: 'disconnected' };
  expect(makeQuery(quirks)).toBe('race=on&wallet=disconnected');
  expect(parseQuirks('?race&wallet=disconnected')).toEqual({ quirks, problems: [] });
});

it('queues an early reveal, closes a loss by itself, and ignores unknown ids and repeats', () => {
  const shownBalance = new ShownBalance();
  shownBalance.add(100n);
  for (const id of ['1', '2', '3']) shownBalance.hold(10n).id = id;
  const sessions = [0n, 25n, 40n].map((payout, index) => ({ id: String(index + 1), payout }));
  for (const id of ['2', '2', '31337:3', '9']) shownBalance.reveal(id);
  shownBalance.settle([]);
  expect(shownBalance.amount).toBe(70n);
  shownBalance.settle(sessions);
  shownBalance.settle(sessions);
  expect([shownBalance.amount, ...sessions.map(({ id }) => shownBalance.isHiding(id))]).toEqual([
    95n,
    true,
    false,
    true,
  ]);
  shownBalance.reveal('1');
  expect([shownBalance.holds.size, shownBalance.isHiding('1')]).toEqual([1, false]);
});

it.each([
  [{ screenWidth: 390, width: 374, reported: 0, available: 400 }, 561],
  [{ screenWidth: 900, width: 880, reported: 0, available: 400 }, 495],
  [{ screenWidth: 900, width: 880, reported: 9000, available: 400 }, 2400],
  [{ screenWidth: 1920, width: 1200, reported: 9000, available: 400 }, 800],
])('sizes a frame from %o', (facts, height) => {
  expect(frameHeight(facts)).toBe(height);
});

it("accepts the game's manifest, drops unknown keys and names what is wrong", () => {
  const manifest = JSON.parse(readFileSync('src/web/public/game.manifest.json', 'utf8'));
  expect(parseManifest({ ...manifest, rtp: 97 })).toEqual(manifest);
  expect(() => parseManifest({ ...manifest, apiVersion: undefined })).toThrow('"apiVersion" is missing');
  expect(() => parseManifest({ ...manifest, defaultLocale: 'xx' })).toThrow('defaultLocale must be in locales');
});

function snapshotWith(change) {
  const waiting = (id, step) => ({ id, step, phase: 1, wager: 1n, stake: 1n, requests: [] });
  const vault = { liquidity: 100n, riskBps: 100, maxReservedProfit: 1n };
  const facts = { game: '0xAb', player: '0xCd', manifest: {}, balance: 5n, vault, optimistic: [] };
  return makeSnapshot({
    ...facts,
    sessions: [waiting('2', 3), waiting('1', 1)],
    quirks: { ...DEFAULT_QUIRKS, ...change },
  });
}

it('spells a snapshot as each release does', () => {
  const [old, next] = ['0.4', '0.7'].map((spelling) => snapshotWith({ spelling }));
  expect([old.apiVersion, old.balances, old.casino.maxBetRiskBps]).toEqual([1, { smartVaultBalance: '5' }, 100]);
  expect([next.sdkVersion, next.balances, next.casino]).toEqual(['0.7.0', { smartWalletBalance: '5' }, undefined]);
});

it('lists no rows, and fewer addresses, unless the wallet is ready', () => {
  const [away, unset] = ['disconnected', 'setup-required'].map((wallet) => snapshotWith({ wallet }));
  expect([away.wallet, away.sessions.items]).toEqual([{ status: 'disconnected' }, []]);
  expect([unset.wallet, unset.sessions.items]).toEqual([{ status: 'setup-required', address: '0xCd' }, []]);
});
