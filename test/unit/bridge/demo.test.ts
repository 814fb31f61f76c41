import { expect, it } from 'vitest';
import { createDemoHost } from '../../../src/bridge/demo.ts';
import { keccak256, toWord } from '../../../src/sdk/bytes.ts';
import { settle } from '../../../src/sdk/replay/index.ts';
import { verifyReceipt } from '../../../src/sdk/replay/receipt/verify.ts';
import { readReceiptLink } from '../../../src/sdk/verify/document.ts';

const BET = { board: '8-5', ticket: 'came-back' } as const;
const FIRST_SEED = `0x${'01'.repeat(32)}` as const;

function demo() {
  let reels = 0;
  const host = createDemoHost(() => new Uint8Array(32).fill(++reels));
  const reveal = () => host.reveal(host.getState().round.key);
  const receipt = () => JSON.parse(readReceiptLink(host.getState().history[0].receiptLink));
  return { host, state: host.getState, reveal, receipt };
}

it('plays the words of its reel, and pays only at the reveal', () => {
  const { host, state, reveal } = demo();
  expect(state()).toMatchObject({ balance: 2000n, demo: { lastNet: null, reel: { hash: keccak256(FIRST_SEED) } } });
  const payouts = new Set();
  for (let number = 1; number <= 60; number++) {
    const { balance, history, demo: before } = state();
    const { pathId, payout } = settle(BET, 20n, keccak256(FIRST_SEED, toWord(number)));
    expect(host.bet(BET, 20n)).toBeNull();
    expect(state()).toMatchObject({ balance: balance - 20n, round: { pathId }, demo: { lastNet: before.lastNet } });
    expect(state().history).toBe(history);
    const { key } = state().round;
    reveal();
    host.reveal(key);
    expect(state()).toMatchObject({ balance: balance - 20n + payout, round: null, demo: { lastNet: payout - 20n } });
    payouts.add(payout);
  }
  expect(payouts).toEqual(new Set([0n, 34n]));
  expect([state().history.length, state().history[0].id]).toEqual([50, '60']);
});

it('refuses no stake, more than the purse, and a second bet', () => {
  const { host, state } = demo();
  const codes = [0n, -1n, 2001n, 2000n, 1n].map((wager) => host.bet(BET, wager)?.code);
  expect(codes).toEqual(['no-stake', 'no-stake', 'over-balance', undefined, 'round-running']);
  expect(state().balance).toBe(0n);
});

it('refills only a purse below 2,000, between rounds', () => {
  const { host, state, reveal } = demo();
  expect(state().demo.canRefill).toBe(false);
  host.bet({ board: '8-5', ticket: 'four-down' }, 500n);
  host.refill();
  expect(state().balance).toBe(1500n);
  reveal();
  expect(state().demo.canRefill).toBe(true);
  host.refill();
  expect(state().balance).toBe(2000n);
});

it('keeps the seed secret until a new reel, which cannot start mid-round', () => {
  const { host, state, reveal, receipt } = demo();
  host.bet(BET, 20n);
  host.newReel();
  reveal();
  expect([state().demo.lastReel, receipt().source.seed]).toEqual([null, undefined]);
  host.newReel();
  expect(state().demo).toMatchObject({ reel: { rounds: 0 }, lastReel: { seed: FIRST_SEED, rounds: 1 } });
  expect(state().demo.reel.hash).not.toBe(state().demo.lastReel.hash);
  const { ok, checks } = verifyReceipt(receipt());
  expect([ok, checks[0].name]).toEqual([true, 'Reel seed']);
});

it('has no limit, cancel or VRF', async () => {
  const { host, state } = demo();
  const before = state();
  host.select(BET);
  host.cancel('any');
  expect(await host.verify('any')).toEqual({ status: 'unsupported' });
  expect(state()).toBe(before);
});
