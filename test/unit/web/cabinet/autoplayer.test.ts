import { beforeEach, expect, it, vi } from 'vitest';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { lamp } from '../../../../src/web/cabinet/render/inks.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { lampsIn, layoutAt } from './support/picture.ts';
import { FOUR_DOWN, liveRound, scriptedCasino, seat, settled } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

/** Ten rounds, with a loss limit of five stakes. */
function autoplaying(table = seat(scriptedCasino())) {
  table.cabinet.autoplayer.step('lossLimit');
  table.cabinet.autoplayer.start();
  return table;
}

it('does not start without a loss limit, and makes no breaks', () => {
  const table = seat(scriptedCasino());
  table.cabinet.select('two-down');
  table.cabinet.toggleLive();
  table.cabinet.openSheet({ kind: 'autoplay' });
  table.cabinet.autoplayer.start();
  expect([table.view().sheet.prose[0], table.host.bet.mock.calls]).toEqual(['Set a loss limit first.', []]);
  expect(table.host.select.mock.lastCall[1]).toBe(13);
  expect(autoplaying(table).host.bet.mock.calls).toEqual([[table.state().bet, 1_000_000n]]);
  expect([table.state().live, table.host.select.mock.lastCall[1]]).toEqual([true, 13]);
});

it('bets one stake on one ticket whatever is pressed, and the log adds up', () => {
  const { cabinet, state, view } = autoplaying(seat());
  while (!state().autoplay.stopped) {
    vi.advanceTimersByTime(500);
    if (state().autoplay.stopped) break;
    for (const [name, argument] of [['stepStake', 1], ['select', 'two-down'], ['bet'], ['betAgain'], ['stepBoard']])
      cabinet[name](argument);
  }
  const { history, balance } = state().host;
  expect(new Set(history.map(({ bet, wager }) => `${bet.board} ${bet.ticket} ${wager}`))).toEqual(
    new Set(['8-5 came-back 20']),
  );
  expect(state().autoplay).toMatchObject({ stopped: 'done', played: 10, net: balance - 2000n });
  cabinet.openSheet({ kind: 'history', page: 0 });
  expect(view().sheet.prose.join(' ')).toMatch(
    new RegExp(`^10 rounds in \\d+ s. Staked 200. Returned ${balance - 1800n}. Net`),
  );
});

it('counts a round only once its verdict is up, in the run and in the log', () => {
  const { host, state, cabinet } = autoplaying();
  host.push({ round: settled('a', 0) });
  vi.advanceTimersByTime(1000);
  expect([state().autoplay.net, state().visit.rounds]).toEqual([0n, 0]);
  cabinet.skip();
  expect([state().autoplay.net, state().visit.rounds]).toEqual([95_030_000n, 1]);
});

it.each([
  ['late', (round) => ({ round: { ...round, status: 'stuck' } })],
  ['failed', (round) => ({ round: { ...round, status: 'failed', message: 'No gas.' } })],
  ['failed', () => ({ notice: { code: 'bet-unconfirmed', message: 'It may still land.' } })],
  ['blocked', () => ({ blocked: { code: 'disconnected', message: 'Reconnect.' } })],
])('stops as %s and never bets again', (reason, change) => {
  const { host, state } = autoplaying();
  host.push(change(host.getState().round));
  host.push({ round: settled('a', 20), blocked: null });
  vi.runAllTimers();
  expect([state().autoplay.stopped, host.bet.mock.calls.length]).toEqual([reason, 1]);
});

it.each([
  ['account', { account: '0xb2' }],
  ['account', { token: { symbol: 'USDC', decimals: 6 } }],
  ['other-round', { round: liveRound('WW', { key: 'b', status: 'cashed-out', payout: 0n }) }],
])('stops as %s between two rounds, and bets no more', (reason, change) => {
  const { cabinet, host, state, view } = autoplaying();
  host.push({ round: settled('a', 20, 1_000_000n, state().bet) });
  cabinet.skip();
  host.push(change);
  vi.runAllTimers();
  expect([state().autoplay.stopped, host.bet.mock.calls.length]).toEqual([reason, 1]);
  expect(composeScene(view(), layoutAt(320, 480), 0, true).frame.misprints).toEqual([]);
});

it('drops its totals when a bet that was in doubt lands after all, which they would leave out', () => {
  const { host, state, view } = autoplaying();
  host.push({ round: { ...host.getState().round, status: 'failed', message: 'It may still land.' } });
  vi.runAllTimers();
  expect(view().card.prose).toEqual(['Stopped: not confirmed.', '0 of 10 played.', 'Net +0.']);
  host.push({ round: settled('landed', 0, 1_000_000n, state().bet) });
  vi.runAllTimers();
  expect([view().verdict, view().card]).toEqual(['won', null]);
});

it('keeps its ticket and its limit when a screen reader picks a round from the log between two bets', () => {
  const history = [{ ...settled('old', 0, 1n, FOUR_DOWN), id: 'old' }];
  const { cabinet, host, state } = autoplaying(seat(scriptedCasino({ history })));
  const { bet } = state();
  host.push({ round: settled('a', 20, 1_000_000n, bet) });
  cabinet.skip();
  cabinet.rewatch('old');
  vi.runAllTimers();
  expect([state().autoplay?.played, host.bet.mock.lastCall[0]]).toEqual([1, bet]);
});

it('stops when the balance no longer covers the stake', () => {
  const { host, state, view } = autoplaying();
  host.push({ round: settled('a', 20), balance: 0n });
  vi.runAllTimers();
  expect([phaseOf(state()), view().card.prose[0], view().notice]).toEqual([
    'choosing',
    'Stopped: bet refused.',
    'THE STAKE IS MORE THAN YOUR BALANCE.',
  ]);
});

it('draws the net in green while it is ahead and in red once it is behind', () => {
  const layout = layoutAt(390, 844, 3);
  const { host, cabinet, view } = autoplaying();
  const inks = () => {
    const { y, h } = layout.menu;
    const lamps = lampsIn(composeScene(view(), layout, 0, true).frame, {
      ...layout.menu,
      y: y + h / 2 + 3,
      h: h / 2 - 3,
    });
    return ['green', 'red'].filter((ink) => lamps.includes(lamp(ink, 4)));
  };
  expect(inks()).toEqual(['green']);
  host.push({ round: settled('a', 20) });
  cabinet.skip();
  expect(inks()).toContain('red');
});
