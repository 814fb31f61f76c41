import { beforeEach, describe, expect, it, vi } from 'vitest';
import { walletRefusal } from '../../../src/bridge/refusal.ts';
import { maxWagerOf, PAYTABLE } from '../../../src/sdk/replay/paytable.ts';
import { composeScene } from '../../../src/web/cabinet/render/scene.ts';
import { layoutAt } from './support/picture.ts';
import { FOUR_DOWN, scriptedCasino, seat, settled } from './support/table.ts';

// The smallest lattice of each shape, and a roomy one.
const LAYOUTS = [layoutAt(768, 456), layoutAt(672, 720), layoutAt(320, 480), layoutAt(320, 568), layoutAt(390, 844, 2)];

function expectToFit(view) {
  for (const layout of LAYOUTS) {
    expect(composeScene(view, layout, 0, true).frame.misprints, `${layout.cols} x ${layout.rows}`).toEqual([]);
  }
}

beforeEach(() => void vi.useFakeTimers());

it.each(PAYTABLE)('fits every line of $board $ticket, won and lost, for either winner', ({ board, ticket, paths }) => {
  const { cabinet, view } = seat(undefined, { framed: true });
  for (const [path, winner] of [
    [0, 'home'],
    [paths - 1, 'away'],
  ]) {
    cabinet.openLink(`#board=${board}&path=${path}&ticket=${ticket}&winner=${winner}`);
    for (const wait of [1, 900, 9000]) {
      vi.advanceTimersByTime(wait);
      expectToFit(view());
    }
    cabinet.select(ticket);
    expectToFit(view());
  }
});

describe.each([
  [{ symbol: 'chUSD', decimals: 6 }, 888_888_888n],
  [{ symbol: 'WWWWWWWWWWWW', decimals: 18 }, 1n],
  [{ symbol: '€💰', decimals: 18 }, 88_888_888_888_888_888_888_888n],
  [{ symbol: 'units', decimals: 0 }, maxWagerOf(FOUR_DOWN)],
])('under a casino with %o and a stake of %s', (token, wager) => {
  const arrive = () =>
    seat(scriptedCasino({ token, balance: wager, limit: { kind: 'max', max: wager } }), { framed: true });
  const running = { key: 'a', bet: FOUR_DOWN, wager };

  it('fits the stake and its sheet', () => {
    const { cabinet, view } = arrive();
    cabinet.select('four-down');
    cabinet.setStake(wager);
    expectToFit(view());
    cabinet.editStake();
    expectToFit(view());
    for (const text of ['', '888,888', '1.2.3', '9'.repeat(200), '１é']) {
      for (const caret of [0, text.length]) {
        cabinet.typeStake(text, caret, false);
        expectToFit(view());
      }
    }
  });

  it('fits every way that a round can go, with its history and receipt', async () => {
    const { cabinet, host, view } = arrive();
    const message = `The casino says: ${'Something went wrong here. '.repeat(4).slice(0, 97)}...`;
    for (const round of [
      { ...running, status: 'pending', step: 'opening' },
      { ...running, status: 'pending', step: 'drawing' },
      { ...running, status: 'stuck', cancelling: false, message: null },
      { ...running, status: 'stuck', cancelling: true, message: null },
      { ...running, status: 'failed', message },
      { ...running, key: '18446744073709551611', status: 'refunded', payout: wager },
      ...[12, 13, 14, 15].map((path) => settled(`184467440737095516${path}`, path, wager)),
      settled('18446744073709551600', 0, wager),
    ]) {
      host.push({ round });
      vi.advanceTimersByTime(5000);
      expectToFit(view());
    }
    for (const sheet of [
      { kind: 'history', page: 0 },
      ...[0, 1, 2].map((page) => ({ kind: 'help', page })),
      { kind: 'more' },
      { kind: 'autoplay' },
      { kind: 'arrival' },
    ]) {
      cabinet.openSheet(sheet);
      expectToFit(view());
    }
    for (const status of ['valid', 'invalid', 'retry', 'unsupported']) {
      host.verify.mockResolvedValue({ status, checks: {} });
      await cabinet.openReceipt('18446744073709551600');
      expectToFit(view());
    }
  });

  it('fits every reason for no bet', () => {
    const { cabinet, host, view } = arrive();
    cabinet.select('four-down');
    cabinet.setStake(wager);
    const wallets = ['disconnected', 'setup-required', 'session-key-mismatch', 'other'].map(walletRefusal);
    for (const patch of [
      { limit: { kind: 'asking' } },
      { limit: { kind: 'max', max: wager - 1n } },
      { balance: 0n },
      ...wallets.map((blocked) => ({ blocked })),
      { blocked: { code: 'bad-snapshot', message: 'W'.repeat(2000) } },
    ]) {
      host.push(patch);
      expectToFit(view());
    }
  });
});
