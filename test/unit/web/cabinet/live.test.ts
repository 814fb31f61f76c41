import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { createDemoHost } from '../../../../src/bridge/demo.ts';
import { loserPoints } from '../../../../src/sdk/replay/board.ts';
import { PAYTABLE, parseBet } from '../../../../src/sdk/replay/index.ts';
import { nextStop } from '../../../../src/web/cabinet/game/breaks.ts';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { HOODED, lamp, WHITE } from '../../../../src/web/cabinet/render/inks.ts';
import { plotOf } from '../../../../src/web/cabinet/render/plot.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { noticeOf } from '../../../../src/web/cabinet/view/notice.ts';
import { commentaryOf, statusOf } from '../../../../src/web/cabinet/view/status.ts';
import { naiveMasks, naiveWins } from '../../../support/paths.ts';
import { lampAt, lampsIn, layoutAt } from './support/picture.ts';
import { FOUR_DOWN, liveRound, scriptedCasino, seat, settled } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

function atBreak(points = 'LL', overrides = {}) {
  const table = seat(scriptedCasino({ round: liveRound(points) }), overrides);
  vi.runAllTimers();
  return table;
}

describe('the breaks', () => {
  it.each(PAYTABLE)('of $board $ticket are asked for only where one can come, three times at most', (bet) => {
    const masks = naiveMasks(loserPoints(bet.board));
    const shareWon = (some) => some.filter((mask) => naiveWins(bet.ticket, mask)).length / some.length;
    const isBreak = (played) => (paths) =>
      played > 0 && shareWon(paths) < 1 && 0.97 * shareWon(paths) >= shareWon(masks);
    const after = (played, start) => masks.filter((mask) => mask % 2 ** played === start);
    const startsOf = (played) => [...new Set(masks.map((mask) => mask % 2 ** played))];
    const canStop = (played) =>
      played < 12 &&
      startsOf(played)
        .map((start) => after(played, start))
        .some(isBreak(played));
    const last = Array.from({ length: 13 }, (_, played) => canStop(played)).lastIndexOf(true);
    expect(nextStop(bet)).toBe(last < 0 ? 13 : Math.ceil(last / 3));
    for (const mask of masks.filter((_, index) => index % 29 === 0)) {
      let stops = 0;
      for (let played = nextStop(bet); played < 13; stops++)
        played = nextStop(bet, { played, mask: mask % 2 ** played });
      expect(stops).toBeLessThanOrEqual(3);
    }
  });

  it('follow the ticket and the points played', () => {
    const tickets = ['8-5.four-down', '8-5.came-back', '8-5.t5-5', '8-5.struck-first'].map(parseBet);
    expect(tickets.map((bet) => nextStop(bet))).toEqual([2, 13, 3, 13]);
    expect([0b101, 0].map((mask) => nextStop(tickets[2], { played: 3, mask }))).toEqual([6, 6]);
    expect(nextStop(FOUR_DOWN, { played: 3, mask: 0b001 })).toBe(13);
  });

  it('are on in free play, off under a casino, named when switched on, and asked for with the bet', () => {
    const { cabinet, host, state, view } = seat(scriptedCasino());
    const live = () => view().switches.find(({ id }) => id === 'live');
    expect([seat().state().live, state().live]).toEqual([true, false]);
    cabinet.select('four-down');
    live().run();
    expect(noticeOf(state())).toMatch(/^From point 2 on, you may cash out .* Each choice is a transaction/);
    expect(host.select.mock.lastCall[1]).toBe(2);
    cabinet.select('struck-first');
    expect([live().label[0], host.select.mock.lastCall[1]]).toEqual(['LIVE: NO BREAK', 13]);
    expect(statusOf(state()).spoken).toContain('This ticket has no break');
    cabinet.select('four-down');
    cabinet.bet();
    expect(host.bet.mock.calls).toEqual([[FOUR_DOWN, 1_000_000n, 2]]);
  });

  it('are not switched off in silence by a newcomer who presses NO BREAK', () => {
    const { state, view } = seat();
    view()
      .switches.find(({ id }) => id === 'live')
      .run();
    expect([state().live, noticeOf(state())]).toEqual([false, expect.stringMatching(/^Live play is off/)]);
  });
});

describe('a break', () => {
  it('is offered only after its points, with the count behind the amount', () => {
    const { cabinet, host, state, view } = seat(scriptedCasino({ round: liveRound('LL') }));
    vi.advanceTimersByTime(700);
    cabinet.cashOut();
    expect([phaseOf(state()), view().offer, host.act.mock.calls]).toEqual(['replaying', null, []]);
    vi.runAllTimers();
    expect(commentaryOf(state()).at(-1)).toBe(
      'Break after point 2. 11 of 165 paths still win, so you may cash out 128.04 chUSD of the 1,920.6 chUSD that a win pays.',
    );
    expect(view().caption[0]).toBe('CASH OUT = 1,920.6 × 11/165');
    for (const choice of [view().offer.cash, view().primary, view().offer.end]) choice.run();
    const actions = [{ kind: 'cash-out' }, { kind: 'play', until: 4 }, { kind: 'play', until: 13 }];
    expect(host.act.mock.calls.map(([, action]) => action)).toEqual(actions);
  });

  it('plays on from the points on the board, and the last one offers only the end', () => {
    const { host, state, view } = atBreak();
    host.push({ round: liveRound('LL', { status: 'pending', step: 'playing-on' }) });
    expect([phaseOf(state()), view().beats.length, view().caption]).toEqual(['waiting', 2, 'PLAYING ON…']);
    host.push({ round: liveRound('LLLWL') });
    expect([phaseOf(state()), view().beats.length]).toEqual(['replaying', 2]);
    vi.runAllTimers();
    expect([view().primary.name, view().offer.end]).toEqual(['Play to the end', null]);
    host.push({ round: settled('a', 10, 20_000_000n) });
    expect([view().beats.length, host.reveal.mock.calls]).toEqual([5, []]);
    vi.runAllTimers();
    expect([view().verdict, host.reveal.mock.calls]).toEqual(['lost', [['a']]]);
  });

  it('comes back with the cause when a choice fails, and waits for a wallet that has gone', () => {
    const { host, state, view } = atBreak();
    host.push({ round: liveRound('LL', { message: 'No gas.' }) });
    expect([phaseOf(state()), noticeOf(state())]).toEqual(['break', 'No gas.']);
    host.push({ blocked: { code: 'disconnected', message: 'Reconnect your wallet.' } });
    expect([noticeOf(state()), view().offer.cash.disabled, view().primary.disabled]).toEqual([
      'Reconnect your wallet.',
      true,
      true,
    ]);
    host.push({ round: null, blocked: null });
    expect([phaseOf(state()), view().beats]).toEqual(['choosing', null]);
  });

  it.each([
    ['cashed-out', 128_040_000n, 'You cashed out 128.04 chUSD after point 2.', true],
    ['cashed-out', 5_000_000n, 'You cashed out 5 chUSD after point 2.', false],
    ['forfeited', 115_236_000n, 'left too long. The casino paid 115.236 chUSD, 90% of its value.', false],
  ])('that is %s for %s shows no ending, and is celebrated only for a gain', (status, payout, said, gained) => {
    const layout = layoutAt(900, 1100);
    const { cabinet, host, page, state, view } = atBreak();
    cabinet.toggle('sound');
    host.push({ round: liveRound('LL', { status, payout }) });
    expect([statusOf(state()).spoken, host.reveal.mock.calls]).toEqual([expect.stringContaining(said), [['a']]]);
    expect(page.play.mock.lastCall[0].kind).toBe('cash-out');
    const { frame } = composeScene(view(), layout, 0, true);
    expect(lampsIn(frame, layout.caption).includes(HOODED)).toBe(gained);
    expect(lampAt(frame, plotOf(layout.chart, 5).at(5, -3))).toBe(lamp('amber', 1));
    cabinet.rewatch('a');
    vi.runAllTimers();
    expect([view().beats.length, state().visit.returned]).toEqual([2, payout]);
  });

  it('runs its lights and its organ once, and then lets the board idle', () => {
    const layout = layoutAt(1920, 1080);
    const stored = '{"version":1,"sound":true,"turbo":false}';
    const { page, view } = atBreak('LL', { storage: { getItem: () => stored, setItem() {} } });
    expect(page.play.mock.calls.filter(([{ kind }]) => kind === 'break')).toHaveLength(1);
    const scenes = [100, 300, 500, 625, 4500].map((ms) => composeScene(view(), layout, view().changedAt + ms, false));
    expect(scenes.map(({ moving }) => moving)).toEqual([true, true, true, true, false]);
    expect(new Set(scenes.map(({ frame }) => lampsIn(frame, layout.menu).join())).size).toBe(5);
    expect(scenes.map(({ frame }) => frame.lamps.includes(WHITE))).toEqual([true, true, true, true, false]);
    expect(composeScene(view(), layout, view().changedAt, true)).toEqual(scenes[4]);
  });
});

it('pays a free round its cash-out once, however often it is pressed', () => {
  const tables = Array.from({ length: 12 }, (_, seed) => seat(createDemoHost(() => new Uint8Array(32).fill(seed))));
  const { cabinet, state } = tables.find((table) => {
    table.cabinet.select('two-down');
    table.cabinet.bet();
    table.cabinet.skip();
    return phaseOf(table.state()) === 'break';
  });
  const { value } = state().host.round.position;
  for (const press of ['cashOut', 'cashOut', 'playOn', 'playToEnd']) cabinet[press]();
  expect([phaseOf(state()), state().host.balance]).toEqual(['verdict', 1980n + value]);
});

it('keeps the winning side of a hosted round over a reload, and opens version 1 of that list', () => {
  const fixture = readFileSync('test/fixtures/cabinet-sides-v1.json', 'utf8');
  const resumed = (key, storage) =>
    seat(scriptedCasino({ round: liveRound('LL', { key }) }), { storage }).state().homeWon;
  const old = { getItem: () => fixture, setItem() {} };
  expect(JSON.parse(fixture).rounds.map(({ key }) => resumed(key, old))).toEqual([true, false]);

  const { cabinet, page } = seat(scriptedCasino());
  cabinet.openLink('#ticket=8-5.four-down&winner=away');
  cabinet.bet();
  expect(page.storage.getItem('replay-casino/sides')).toBe('{"version":1,"rounds":[{"key":"a","homeWon":false}]}');
  expect(resumed('a', page.storage)).toBe(false);
});
