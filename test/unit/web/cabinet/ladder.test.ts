import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { createDemoHost } from '../../../../src/bridge/demo.ts';
import { formatBet, parseBet, rankPath } from '../../../../src/sdk/replay/index.ts';
import { lineMaskOf, presetOf } from '../../../../src/web/cabinet/game/ladders.ts';
import { OPENING_LINE } from '../../../../src/web/cabinet/game/line.ts';
import { paceOf } from '../../../../src/web/cabinet/game/pacing.ts';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { Frame } from '../../../../src/web/cabinet/render/frame.ts';
import { HOODED, lamp, WHITE } from '../../../../src/web/cabinet/render/inks.ts';
import { drawLadder, drawResults } from '../../../../src/web/cabinet/render/ladder.ts';
import { plotOf } from '../../../../src/web/cabinet/render/plot.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { placeSheet } from '../../../../src/web/cabinet/render/sheet-placement.ts';
import { spokenRung } from '../../../../src/web/cabinet/view/ladder.ts';
import { commentaryOf, statusOf } from '../../../../src/web/cabinet/view/status.ts';
import { naiveLeads, naiveMasks } from '../../../support/paths.ts';
import { lampAt, lampsIn, layoutAt } from './support/picture.ts';
import { liveRound, scriptedCasino, seat } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

const TEXT = '8-5.wlwlwwlwlwwlw.p0-0-0-0-0-0-0-1-2-6-20-100-2000';
const LINE = parseBet(TEXT);
const layout = layoutAt(900, 1100);
const hitsOf = (mask) => naiveLeads(mask).filter((lead, at) => at < 12 && lead === naiveLeads(OPENING_LINE)[at]).length;
const pathWith = (hits) =>
  rankPath(
    '8-5',
    naiveMasks(5).find((mask) => hitsOf(mask) === hits),
  );
const control = (view, wanted) => view().switches.find(({ id }) => id === wanted);

/** A hosted round of 100 on the line, which makes this many hits, with sound on. */
function play(hits, payout) {
  const table = seat(scriptedCasino({ token: { symbol: 'T', decimals: 2 } }));
  table.cabinet.toggle('sound');
  table.host.push({
    round: { key: 'a', status: 'settled', bet: LINE, wager: 10_000n, pathId: pathWith(hits), payout },
  });
  return table;
}

describe('calling the game', () => {
  it('takes one press from the first screen, which names the top prize of the line that it opens', () => {
    const { state, view } = seat();
    const call = control(view, 'call');
    call.run();
    expect([lineMaskOf(state().bet), view().primary.disabled]).toEqual([OPENING_LINE, false]);
    expect(call.name).toContain(view().ladder[0].price);
    control(view, 'menu').run();
    expect(view().rows).toHaveLength(6);
  });

  it('lists hits, chance and prize', () => {
    const { cabinet, view } = seat();
    cabinet.openLink(`#ticket=${TEXT}`);
    expect(view().ladder.map(spokenRung)).toEqual([
      '12 hits: 503.18×, chance 0.08%.',
      '11 hits: 25.16×, chance 0.78%.',
      '10 hits: 5.03×, chance 3.3%.',
      '9 hits: 1.51×, chance 7.8%.',
      '8 hits: 0.50×, chance 12.6%.',
      '7 hits: 0.25×, chance 15.4%.',
      '0 to 6 hits: no prize, chance 60.1%.',
    ]);
    expect(control(view, 'risk').name).toBe('Risk: own');
  });

  it('shows a rung as a gain only if it pays more than the stake, and rounds none up to 1.00×', () => {
    const { cabinet, view } = seat();
    const low = () =>
      view()
        .ladder.slice(-3, -1)
        .map(({ price, ink }) => `${price} ${ink}`);
    cabinet.openLink('#ticket=8-5.wlwlwwlwlwwlw.p0-0-0-0-0-0-0-100-104-400-800-1320-1800');
    expect([...low(), view().headline[0]]).toEqual([
      '1.04× amber',
      '0.99× amber',
      expect.stringMatching(/^HIT 9\+ RINGS/),
    ]);
    cabinet.setStake(100n);
    expect([...low(), view().headline[0]]).toEqual([
      '1.04× green',
      '0.99× amber',
      expect.stringMatching(/^HIT 8\+ RINGS/),
    ]);
  });

  it('warns of a link that has lost the end of its prizes, and reads one that a chat escaped or punctuated', async () => {
    const { cabinet, page, state } = seat();
    for (const act of [cabinet.ladder.random, () => cabinet.openSheet({ kind: 'library' }), cabinet.copyLink])
      await act();
    const link = new URL(page.copy.mock.lastCall[0]).hash;
    const opened = (fragment) => {
      const friend = seat();
      friend.cabinet.openLink(fragment);
      return [friend.state().bet, friend.state().notice];
    };
    const bare = link.replace(/&.*/, '');
    for (const whole of [link, `${bare}).`, `#${encodeURIComponent(link.slice(1))}`, link.replace('&', '%26')])
      expect(opened(whole)).toEqual([state().bet, null]);
    for (let end = link.indexOf('.p') + 3; end < bare.length; end++)
      expect(opened(link.slice(0, end))[1]).toMatch(/may be cut short|is broken/);
  });

  it('keeps the risk through a stroke, the keys, a random line, a preset and another board', () => {
    const { cabinet, state, view } = seat();
    const { ladder } = cabinet;
    ladder.open('line');
    const medium = view().ladder[0].price;
    ladder.stepRisk();
    expect(Number.parseFloat(view().ladder[0].price)).toBeGreaterThan(Number.parseFloat(medium));
    const seen = new Set();
    for (const act of [
      () => ladder.stroke({ point: 0, lead: 0 }, { point: 5, lead: -5 }),
      () => ladder.move('ArrowUp'),
      ladder.random,
      cabinet.stepBoard,
      () => ladder.open('ties'),
      () => ladder.open('behind'),
      cabinet.stepBoard,
    ]) {
      act();
      seen.add(formatBet(state().bet));
      expect(control(view, 'risk').name).toBe('Risk: high');
    }
    expect([seen.size, state().bet.board, presetOf(state().bet)]).toEqual([7, '10-3', 'behind']);
  });

  it('moves a cursor along the line with the arrows, and shows its score', () => {
    const { cabinet, state, view } = seat();
    cabinet.ladder.open('line');
    for (const arrow of ['Left', 'Left', 'Right', 'Right', 'Down', 'Down', 'Down'])
      cabinet.ladder.move(`Arrow${arrow}`);
    expect([state().cursor, naiveLeads(lineMaskOf(state().bet)).slice(0, 4)]).toEqual([3, [-1, -2, -3, -2]]);
    const { at, spotAt } = plotOf(layout.chart, 5);
    const [x, y] = at(3, -3);
    expect(spotAt([x, y])).toEqual({ point: 3, lead: -3 });
    expect(lampAt(composeScene(view(), layout, 0, true).frame, [x, y + 5])).toBe(lamp('amber', 4));
  });

  it('holds still while a round runs', () => {
    const { cabinet, state } = play(9, 15_095n);
    const { ladder } = cabinet;
    for (const act of [ladder.random, ladder.stepRisk, () => ladder.move('ArrowUp'), () => ladder.open('ties')]) act();
    expect([state().bet, phaseOf(state())]).toEqual([LINE, 'replaying']);
  });

  it("makes a ladder of the editor's marks, which pays nothing once the game meets a score marked never", () => {
    const { cabinet, state, view } = seat();
    cabinet.editor.open();
    cabinet.editor.clear();
    expect(view().sheet.tools.find(({ id }) => id === 'ladder').disabled).toBe(true);
    for (const score of ['2-2', '3-3', '5-4', '0-1', '0-1']) cabinet.editor.mark(score);
    cabinet.editor.useAsLadder();
    expect(formatBet(state().bet)).toMatch(/^8-5.a2-2.a3-3.a5-4.t1-0.p/);
    expect(spokenRung(view().ladder.at(-1))).toBe('A score marked never: no prize, chance 38.5%.');
    cabinet.openLink(`#board=8-5&path=0&marks=${formatBet(state().bet)}`);
    vi.advanceTimersByTime(1);
    expect(
      view()
        .ladder.map(({ chance }) => chance)
        .filter(Boolean),
    ).toEqual([1]);
    expect(lampsIn(composeScene(view(), layout, 0, true).frame, layout.ladder)).toContain(lamp('red', 4));
  });
});

describe('the replay of a ladder', () => {
  it('lights and sounds each hit, and darkens each rung as it goes out of reach', () => {
    const { page, state, view } = play(9, 15_095n);
    const lit = () => lampsIn(composeScene(view(), layout, 0, true).frame, layout.ladder);
    expect(lit()).not.toContain(lamp('amber', 1));
    const mask = naiveMasks(5).find((path) => hitsOf(path) === 9);
    const { at } = plotOf(layout.chart, 5);
    for (let point = 1; point <= 12; point++) {
      vi.advanceTimersToNextTimer();
      const later = naiveMasks(5).filter((path) => (path ^ mask) % 2 ** point === 0);
      for (const { from, to, chance } of view().ladder) {
        const made = later.filter((path) => hitsOf(path) >= from && hitsOf(path) <= to);
        expect(chance).toBeCloseTo(made.length / later.length, 9);
      }
      const lead = naiveLeads(mask)[point - 1];
      const isHit = lead === naiveLeads(OPENING_LINE)[point - 1];
      const [early, late] = [0, 100].map((ms) => composeScene(view(), layout, view().changedAt + ms, false));
      expect([lampsIn(early.frame, layout.ladder).includes(WHITE), late.moving]).toEqual([isHit, isHit]);
      expect(lampAt(composeScene(view(), layout, view().changedAt + 200, false).frame, at(point, lead))).toBe(
        lamp(isHit ? 'green' : 'amber', 4),
      );
    }
    expect(lit()).toContain(lamp('amber', 1));
    vi.runAllTimers();
    expect(page.play.mock.calls.flatMap(([{ kind, hits }]) => (kind === 'hit' ? hits : []))).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8, 9,
    ]);
    expect(
      commentaryOf(state())
        .join(' ')
        .match(/Hit \d+/g),
    ).toHaveLength(9);
  });

  it.each([
    [12, 5_031_801n, 'You won 50,318.01 T. 12 hits.', { kind: 'verdict', won: true }],
    [8, 5031n, 'You got back 50.31 T of the 100 T that you staked. 8 hits.', { kind: 'cash-out', gained: false }],
    [3, 0n, 'You lost 100 T. 3 hits.', { kind: 'verdict', won: false }],
  ])('with %i hits is celebrated only above the stake', (hits, payout, said, cue) => {
    const { page, state, view } = play(hits, payout);
    vi.runAllTimers();
    const { frame, moving } = composeScene(view(), layout, view().changedAt + 500, false);
    expect([statusOf(state()).spoken, page.play.mock.lastCall[0]]).toEqual([expect.stringContaining(said), cue]);
    expect([view().hits, spokenRung(view().ladder[0])]).toEqual([hits, '12 hits: 503.18×, chance 0.08%.']);
    expect([frame.lamps.includes(HOODED), moving]).toEqual([hits === 12, hits === 12]);
    expect(view().results).toEqual([
      { 12: { text: '503×', ink: 'green' }, 8: { text: '0.50×', ink: 'amber' }, 3: { text: '0×', ink: 'red' } }[hits],
    ]);
  });

  it('lingers as more hangs on the next point, whichever way that falls, and hurries once nothing does', () => {
    const lengths = (pathId) => paceOf(LINE, pathId).map(({ length }) => length);
    const top = lengths(pathWith(12));
    expect([top[0] < top[10], top[10], lengths(0).at(-1)]).toEqual([true, 900, 90]);
    const missesTheLast = rankPath('8-5', OPENING_LINE ^ (0b11 << 11));
    expect(lengths(missesTheLast).slice(0, 11)).toEqual(top.slice(0, 11));
  });

  it('offers a break beside the ladder, with the hits so far and the best prize that is left', () => {
    const { view } = seat(scriptedCasino({ round: liveRound('WLWLWWLL', {}, 20_000_000n, LINE) }));
    vi.runAllTimers();
    expect(view().offer.prose[0]).toBe('7 hits. Play on for up to ~503.1.');
    expect([view().hits, ...view().ladder.slice(0, 2).map(spokenRung)]).toEqual([
      7,
      '12 hits: 503.18×, out of reach.',
      '11 hits: 25.16×, chance 20.0%.',
    ]);
  });

  it('stays in sight through autoplay, and gives way to the summary when that stops', () => {
    const { cabinet, view } = seat();
    cabinet.ladder.open('line');
    cabinet.autoplayer.step('lossLimit');
    cabinet.autoplayer.start();
    cabinet.skip();
    const net = Number(cabinet.getState().host.balance) - 2000;
    expect([view().ladder.length > 5, view().run[0]]).toEqual([true, `1 OF 10 · NET ${net < 0 ? '' : '+'}${net}`]);
    expect(lampsIn(composeScene(view(), layout, 0, true).frame, layout.tools)).toContain(lamp('amber', 4));
    cabinet.autoplayer.stop('tap');
    expect([view().ladder, view().run, view().card.prose[1]]).toEqual([null, null, '1 of 10 played.']);
  });

  it('is repeated by bet again and by autoplay', () => {
    const { cabinet, state } = seat(createDemoHost(() => new Uint8Array(32).fill(3)));
    cabinet.ladder.open('ties');
    const { bet } = state();
    for (const press of ['toggleLive', 'bet', 'skip', 'betAgain', 'skip']) cabinet[press]();
    cabinet.autoplayer.step('lossLimit');
    cabinet.autoplayer.start();
    vi.runAllTimers();
    const { history } = state().host;
    expect(history.length).toBeGreaterThanOrEqual(7);
    expect(history.map((round) => round.bet)).toEqual(history.map(() => bet));
  });
});

it('shares low lines of a ladder that is too tall, but never the top or the one that is reached', () => {
  const rung = (hits, price = hits + 1) => ({
    from: hits,
    to: hits,
    chance: 0.05,
    price: `${price}×`,
    ink: price ? 'green' : 'red',
  });
  const written = (ladder, hits) => {
    const frame = new Frame(120, 60);
    const write = vi.spyOn(frame, 'write');
    drawLadder(frame, { x: 0, y: 0, w: 120, h: 50 }, ladder, { hits }, false);
    return write.mock.calls
      .slice(3)
      .map(([, text]) => text)
      .join(' ');
  };
  const ladder = [...[7, 6, 5, 4, 3, 2, 1].map((hits) => rung(hits)), rung(0, 0)];
  expect(written(ladder, null)).toBe('7 5.0% 8× 6 5.0% 7× 5 5.0% 6× 1-4 20.0% 2×+ 0 5.0% 0×');
  expect(written(ladder, 3)).toBe('7 5.0% 8× 4-6 15.0% 5×+ 3 ◀ 5.0% 4× 1-2 10.0% 2×+ 0 5.0% 0×');
  expect(
    written(
      [7, 6, 5, 4, 3, 2].map((hits) => rung(hits, hits === 7 ? 9 : 0)),
      null,
    ),
  ).toContain('2-3 10.0% 0×+');
  const mixed = [...[7, 6, 5, 4].map((hits) => rung(hits)), { ...rung(3, 0.4), ink: 'amber' }, rung(0, 0)];
  expect(written(mixed, null)).toBe('7 5.0% 8× 6 5.0% 7× 4-5 10.0% 5×+ 3 5.0% 0.4× 0 5.0% 0×');
  const uneven = [7, 6, 5, 4, 3, 2].map((hits) => rung(hits, hits % 2 ? 9 : 0));
  expect(written(uneven, null)).toContain('4 5.0% 0× 2-3 10.0% 0×+');
  const passed = mixed.map((line) => (line.to < 4 ? { ...line, chance: 0 } : line));
  expect(written(passed, 4)).toBe('7 5.0% 8× 6 5.0% 7× 5 5.0% 6× 4 ◀ 5.0% 5× 0-3 0% 0×+');
});

it('shows as many of the last results as fit, and cuts none short', () => {
  const frame = new Frame(60, 9);
  const write = vi.spyOn(frame, 'write');
  drawResults(
    frame,
    { x: 0, y: 0, w: 60, h: 9 },
    ['503×', '0×', '0.25×', '0×'].map((text) => ({ text, ink: 'amber' })),
  );
  expect(write.mock.calls.map(([, text]) => text)).toEqual(['503×', '0×']);
});

describe('the library', () => {
  it('remembers the last five drawn tickets and the last line over a reload', () => {
    const { cabinet, page, state } = seat();
    for (const score of ['1-1', '2-2', '3-3', '4-4', '5-5', '3-3']) {
      for (const act of ['open', 'clear', 'mark', 'use']) cabinet.editor[act](score);
    }
    for (const act of [cabinet.ladder.random, cabinet.ladder.stepRisk, cabinet.bet]) act();
    const later = seat(undefined, { storage: page.storage });
    expect(later.state().library.map(formatBet)).toEqual([
      formatBet(state().bet),
      '8-5.t3-3',
      '8-5.t5-5',
      '8-5.t4-4',
      '8-5.t2-2',
    ]);
    control(later.view, 'call').run();
    expect(later.state().bet).toEqual(state().bet);
    control(later.view, 'library').run();
    later.view().sheet.rows[3].run();
    expect(formatBet(later.state().bet)).toBe('8-5.t3-3');
  });

  it('keeps marked tickets through many lines and ready-made ladders, and sketches each line in its row', () => {
    let draws = 0;
    const { cabinet, state, view } = seat(undefined, { random: () => ++draws / 10 });
    const { ladder } = cabinet;
    for (const score of ['1-1', '2-2', '3-3']) {
      for (const act of ['open', 'clear', 'mark', 'use']) cabinet.editor[act](score);
    }
    cabinet.toggleLive();
    for (const open of [...Array(4).fill(ladder.random), () => ladder.open('ties'), () => ladder.open('behind')]) {
      for (const act of [open, cabinet.bet, cabinet.skip]) act();
    }
    expect(state().library.map((bet) => presetOf(bet) ?? formatBet(bet))).toEqual([
      'line',
      'line',
      '8-5.t3-3',
      '8-5.t2-2',
      '8-5.t1-1',
    ]);
    control(view, 'library').run();
    const { frame } = composeScene(view(), layout, 0, true);
    const sketches = placeSheet(view().sheet, layout)
      .rows.filter(({ selected }) => !selected)
      .map(({ rect }) => lampsIn(frame, rect).flatMap((ink, at) => (ink === lamp('green', 4) ? at : [])));
    expect(sketches.map(({ length }) => length)).toEqual([27, 0, 27, 0, 0, 0]);
    expect(sketches[0]).not.toEqual(sketches[2]);
  });

  it('opens version 1, and skips what is no ticket', () => {
    const fixture = readFileSync('test/fixtures/cabinet-tickets-v1.json', 'utf8');
    const opened = (text) =>
      seat(undefined, { storage: { getItem: () => text } })
        .state()
        .library.map(formatBet);
    expect(opened(fixture)).toEqual(JSON.parse(fixture).tickets);
    expect(opened('{"version":1,"tickets":["9-9","8-5.t0-5","8-5.t3-3"]}')).toEqual(['8-5.t3-3']);
  });
});
