import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineOf, proposeLadder } from '../../../../src/sdk/replay/index.ts';
import { LAMP_COLOURS, lamp, rgbOf, SOCKET } from '../../../../src/web/cabinet/render/inks.ts';
import { menuBox, placeBoard, placeChart } from '../../../../src/web/cabinet/render/placement.ts';
import { plotOf } from '../../../../src/web/cabinet/render/plot.ts';
import { inset } from '../../../../src/web/cabinet/render/rect.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { placeEditor, placeSheet } from '../../../../src/web/cabinet/render/sheet-placement.ts';
import { choose, widthOf } from '../../../../src/web/cabinet/render/text.ts';
import { lampsIn, layoutAt } from './support/picture.ts';
import { liveRound, scriptedCasino, seat, settled } from './support/table.ts';

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

function lineView() {
  const { cabinet, view } = seat();
  cabinet.ladder.open('line');
  return view();
}

const LINE = proposeLadder(lineOf('8-5', 31), 'medium');
const lineBreak = (points = 'LLLL', fields = {}) => liveRound(points, fields, 20_000_000n, LINE);

function viewAtBreak(round) {
  const { cabinet, view } = seat(scriptedCasino({ round }));
  cabinet.skip();
  return view();
}

function controlsOf(layout, view = seat().view()) {
  const { rows, controls } = placeBoard(view, layout);
  return [...rows, ...controls].map(({ rect }) => rect);
}

it.each([
  [900, 1100, 1, { shape: 'upright', pitch: 4, board: { x: 0, y: 0, w: 225, h: 275 } }],
  [1920, 1080, 1, { shape: 'landscape', pitch: 6, board: { x: 0, y: 0, w: 320, h: 180 } }],
  [1024, 608, 1, { shape: 'landscape', pitch: 4, board: { x: 0, y: 0, w: 256, h: 152 } }],
  [390, 844, 3, { shape: 'portrait', pitch: 7, board: { x: 0, y: 0, w: 167, h: 361 } }],
])('fills %i x %i at ratio %i', (width, height, ratio, expected) => {
  expect(layoutAt(width, height, ratio)).toMatchObject(expected);
});

it('fits any viewport with a whole pitch, whole text, and no part over another', () => {
  const [view, line] = [seat().view(), lineView()];
  const side = (max) => fc.integer({ min: 320, max });
  const property = fc.property(side(2560), side(1600), fc.constantFrom(1, 1.25, 2, 3), (width, height, ratio) => {
    const layout = layoutAt(width, height, ratio);
    const { cols, rows, pitch, score, chart, caption, pays, purse, source, title } = layout;
    expect(Number.isInteger(pitch) && cols * pitch <= width * ratio && rows * pitch <= height * ratio).toBe(true);
    const boxes = [...controlsOf(layout), score, chart, caption, pays, purse, source, ...(title.h ? [title] : [])];
    expect(boxes.filter(({ x, y, w, h }) => x < 0 || y < 0 || h < 9 || x + w > cols || y + h > rows)).toEqual([]);
    expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
    expect(chart.h).toBeGreaterThanOrEqual(29);
    const beside = [...controlsOf(layout, line), layout.ladder];
    expect(beside.filter((a) => beside.some((b) => a !== b && overlap(a, b)))).toEqual([]);
    expect([view, line].flatMap((shown) => composeScene(shown, layout, 0, true).frame.misprints)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

it("keeps a break's choices apart, its words whole, and whatever bets, skips or cancels out of their places", () => {
  const rounds = [liveRound('LL'), lineBreak(), lineBreak('LLLLWWWWWWW')];
  const views = rounds.map(viewAtBreak);
  const others = [
    ...[lineBreak('LLLL', { status: 'stuck' }), lineBreak('LLLL', { status: 'cashed-out', payout: 1n })].map(
      viewAtBreak,
    ),
    seat(scriptedCasino({ round: lineBreak() })).view(),
    lineView(),
  ];
  const side = (max) => fc.integer({ min: 320, max });
  const property = fc.property(side(2560), side(1600), fc.constantFrom(1, 1.25, 2, 3), (width, height, ratio) => {
    const layout = layoutAt(width, height, ratio);
    const rectsOf = (view, ids) =>
      placeBoard(view, layout).controls.flatMap(({ id, rect }) => (ids.includes(id) ? [rect] : []));
    const risky = others.flatMap((view) => rectsOf(view, ['primary', 'again', 'cancel', 'skip']));
    expect(risky).toHaveLength(7);
    for (const view of views) {
      const ladder = view.ladder ? [layout.ladder] : [];
      const boxes = [...controlsOf(layout, view), placeBoard(view, layout).text, ...ladder, layout.chart];
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      const choices = rectsOf(view, ['cash-out', 'primary', 'to-the-end']);
      expect(choices.filter((a) => risky.some((b) => overlap(a, b)))).toEqual([]);
      const [plain, told] = [null, 'THE CASINO REFUSED.'].map(
        (notice) => composeScene({ ...view, notice }, layout, 0, true).frame,
      );
      expect([plain.misprints, lampsIn(told, choices[0])]).toEqual([[], lampsIn(plain, choices[0])]);
    }
  });
  fc.assert(property, {
    seed: 3,
    numRuns: 60,
    examples: [
      [900, 1100, 1],
      [768, 1024, 2],
      [374, 584, 3],
      [844, 390, 3],
    ],
  });
});

it('tells the rule of a break that is left, under a casino, and reports it if there is no room', () => {
  const view = viewAtBreak(liveRound('LL'));
  const rule = view.offer.paragraphs[1];
  const crowded = { ...view.offer, paragraphs: view.offer.paragraphs.with(1, { ...rule, text: rule.text.repeat(9) }) };
  expect(rule.text).toBe('LEFT FOR A DAY, IT PAYS 90%.');
  expect(composeScene({ ...view, offer: crowded }, layoutAt(374, 584, 3), 0, true).frame.misprints).toEqual([
    rule.text.repeat(9),
  ]);
});

it.each([
  [320, 568, 1],
  [320, 568, 2],
  [360, 640, 3],
  [390, 480, 3],
  [390, 585, 3],
  [390, 664, 3],
  [390, 844, 1],
  [412, 915, 2.625],
])('gives a phone of %i x %i at ratio %d rows and a bet button of 44 px', (width, height, ratio) => {
  const layout = layoutAt(width, height, ratio);
  const { primary, pitch } = layout;
  expect((Math.min(menuBox(layout, 0).h, primary.h) * pitch) / ratio).toBeGreaterThanOrEqual(44);
});

it.each([
  [900, 1100],
  [1920, 1080],
  [1280, 720],
  [390, 844],
])("keeps controls clear of the gallery's badge at %i x %i", (width, height) => {
  const layout = layoutAt(width, height);
  const [w, h] = [14 + 150, 14 + 30].map((pixels) => pixels / layout.pitch);
  const badge = { x: layout.cols - w, y: layout.rows - h, w, h };
  expect(controlsOf(layout).filter((rect) => overlap(rect, badge))).toEqual([]);
});

it.each([
  [320, 568, 2],
  [360, 640, 3],
  [390, 664, 3],
  [390, 844, 3],
  [412, 915, 2.625],
  [844, 390, 3],
])('gives every control 44 px on a phone of %i x %i at ratio %d', (width, height, ratio) => {
  const layout = layoutAt(width, height, ratio);
  const { cabinet, view } = seat(undefined, { touch: true });
  const heights = [
    ...controlsOf(layout),
    ...controlsOf(layout, lineView()),
    ...controlsOf(layout, viewAtBreak(lineBreak())),
  ].map(({ h }) => h);
  for (const open of [cabinet.editStake, cabinet.editor.open]) {
    open();
    const { sheet } = view();
    const { buttons } = sheet.drawing ? placeEditor(sheet, sheet.drawing, layout) : placeSheet(sheet, layout);
    heights.push(...buttons.map(({ rect }) => rect.h));
  }
  expect((Math.min(...heights) * layout.pitch) / ratio).toBeGreaterThanOrEqual(44);
});

it('lights every switch and link at 4.5 to 1 or more against the ground', () => {
  const luminance = (colour) => {
    const [red, green, blue] = rgbOf(colour).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const layout = layoutAt(1920, 1080);
  const view = seat().view();
  const { frame } = composeScene(view, layout, 0, true);
  const inks = placeBoard(view, layout).controls.flatMap(({ rect, id }) =>
    // The button that calls the game has a dim plate behind its letters.
    id === 'primary'
      ? []
      : lampsIn(frame, inset(rect, 2, 3)).filter((ink) => id !== 'call' || ink !== lamp('amber', 1)),
  );
  const dimmest = Math.min(...inks.filter(Boolean).map((ink) => luminance(LAMP_COLOURS[ink])));
  expect(dimmest / luminance(LAMP_COLOURS[SOCKET])).toBeGreaterThanOrEqual(4.5);
});

it.each([
  [844, 1],
  [844, 2],
  [844, 3],
  [664, 3],
])('asks its question over a chart that is not flat, on a 390 x %i phone at ratio %i', (height, ratio) => {
  const layout = layoutAt(390, height, ratio);
  const { across, down } = plotOf(placeChart(seat().view(), layout).chart, 5);
  expect(down / across).toBeGreaterThan(0.5);
  expect(lampsIn(composeScene(seat().view(), layout, 0, true).frame, layout.title).some(Boolean)).toBe(true);
});

it.each([
  [1920, 1080, 1],
  [390, 844, 2],
])("keeps the verdict's tools apart at %i x %i", (width, height, ratio) => {
  const { cabinet, view } = seat();
  cabinet.bet();
  cabinet.skip();
  const { controls } = placeBoard(view(), layoutAt(width, height, ratio));
  const tools = controls.filter(({ id }) => ['rewatch', 'share', 'receipt'].includes(id));
  const margins = tools.map(({ label, rect }) => rect.w - widthOf(choose(label, rect.w)));
  expect([margins.length, margins.filter((margin) => margin < 6)]).toEqual([width > height ? 2 : 3, []]);
});

it.each([
  [1920, 1080, 1],
  [900, 1100, 1],
  [390, 844, 3],
  [844, 390, 3],
])('puts nothing that bets or answers a break where the skip control was, at %i x %i', (width, height, ratio) => {
  const layout = layoutAt(width, height, ratio);
  const rectsOf = ({ view }, ids) =>
    placeBoard(view(), layout).controls.flatMap(({ id, rect }) => (ids.includes(id) ? [rect] : []));
  for (const round of [liveRound('LL'), lineBreak(), settled('a', 0)]) {
    const table = seat(scriptedCasino({ round }));
    const [skip] = rectsOf(table, ['skip']);
    table.cabinet.skip();
    const risky = rectsOf(table, ['again', 'cash-out', 'primary', 'to-the-end']);
    expect([risky.length > 1, risky.filter((rect) => overlap(rect, skip))]).toEqual([true, []]);
  }
});
