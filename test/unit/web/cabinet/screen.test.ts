import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Frame } from '../../../../src/web/cabinet/render/frame.ts';
import { HOODED, LAMP_COLOURS, lamp, rgbOf, WHITE } from '../../../../src/web/cabinet/render/inks.ts';
import { Screen } from '../../../../src/web/cabinet/render/screen.ts';
import { drawWordmark, shine } from '../../../../src/web/cabinet/render/wordmark.ts';
import { layoutAt, memorySurface } from './support/picture.ts';

const [COLS, ROWS] = [43, 37];

function mount(pitch) {
  const [lamps, glow] = [memorySurface(COLS * pitch, ROWS * pitch), memorySurface(22, 19)];
  const screen = new Screen({ cols: COLS, rows: ROWS, pitch }, lamps, glow);
  const show = (cells) => {
    const frame = new Frame(COLS, ROWS);
    for (const [x, y, ink] of cells) frame.set(x, y, ink);
    screen.show(frame);
  };
  return { screen, lamps, glow, show };
}

describe('lamps', () => {
  it.each([2, 3, 4, 7, 12])('are round and of their exact ink at a pitch of %i', (pitch) => {
    const { lamps, show } = mount(pitch);
    show([[0, 0, lamp('amber', 4)]]);
    const middle = (pitch - 1) >> 1;
    expect(lamps.at(middle, middle)).toEqual([0xff, 0xa5, 0x1e, 255]);
    const light = (x, y) => (lamps.at(x, y)[0] * lamps.at(x, y)[3]) / 255;
    expect(light(pitch - 1, pitch - 1)).toBeLessThan(150);
    expect(Math.abs(light(pitch - 1, middle) - light(middle, pitch - 1))).toBeLessThan(3);
  });

  it('leave an unlit socket #12151C over the ground #05060B, on the same grid', () => {
    const { lamps, glow, show } = mount(7);
    show([[0, 0, WHITE]]);
    const [ground, socket] = [glow.at(20, 15), lamps.at(40 * 7 + 3, 30 * 7 + 3)];
    expect(ground).toEqual([5, 6, 11, 255]);
    const seen = [0, 1, 2].map((channel) => ground[channel] + ((socket[channel] - ground[channel]) * socket[3]) / 255);
    expect(seen.map(Math.round)).toEqual([0x12, 0x15, 0x1c]);
  });

  it('have a scan line under each row, and a hooded lamp lets no glow through', () => {
    const { lamps, show } = mount(7);
    show([[1, 0, HOODED]]);
    expect([lamps.at(0, 0)[3], lamps.at(0, 6)[3], lamps.at(7, 0)[3]]).toEqual([0, 140, 255]);
  });

  it('warm as they dim in amber, and keep their hue in green and red', () => {
    const spreadOf = (ink) => {
      const hues = [1, 2, 3, 4].map((duty) => {
        const [red, green, blue] = rgbOf(LAMP_COLOURS[lamp(ink, duty)]);
        return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
      });
      return hues[3] - hues[0];
    };
    expect(spreadOf('amber')).toBeGreaterThan(7);
    expect(Math.max(...['green', 'red'].map((ink) => Math.abs(spreadOf(ink))))).toBeLessThan(4);
  });
});

describe('the screen', () => {
  const cells = fc.array(fc.tuple(fc.nat(COLS - 1), fc.nat(ROWS - 1), fc.nat(HOODED)), { minLength: 1, maxLength: 60 });

  it('ends the same whatever it showed before', () => {
    const property = fc.property(cells, cells, (before, after) => {
      const [used, fresh] = [mount(4), mount(4)];
      for (const picture of [before, [...after, [0, 0, WHITE]]]) used.show(picture);
      fresh.show([...after, [0, 0, WHITE]]);
      return ['lamps', 'glow'].every((layer) =>
        Buffer.from(used[layer].pixels).equals(Buffer.from(fresh[layer].pixels)),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('updates the glow as far as a lamp reaches', () => {
    // On a busy ground, the faintest edge of a bloom still tips some pixel's rounding.
    const property = fc.property(
      fc.array(cells, { minLength: 40 }),
      fc.nat(COLS - 2),
      fc.nat(ROWS - 2),
      (busy, x, y) => {
        const before = busy.flat();
        const after = [...before, ...[0, 1, 2, 3].map((at) => [x + (at % 2), y + (at >> 1), WHITE])];
        const [used, fresh] = [mount(2), mount(2)];
        for (const picture of [before, after]) used.show(picture);
        fresh.show(after);
        return Buffer.from(used.glow.pixels).equals(Buffer.from(fresh.glow.pixels));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('paints nothing for an unchanged frame, and one tile for one lamp or a spoiled box', () => {
    const { screen, lamps, glow, show } = mount(4);
    const costOf = (cells) => {
      lamps.painted = glow.painted = 0;
      show(cells);
      return [lamps.painted, glow.painted];
    };
    expect(costOf([[9, 9, 4]])).toEqual([16 * COLS * ROWS, 22 * 19]);
    expect(costOf([[9, 9, 4]])).toEqual([0, 0]);
    expect(costOf([[9, 9, 8]])).toEqual([32 * 32, 22 * 19]);
    screen.invalidate({ x: 1, y: 1, w: 2, h: 2 });
    expect(costOf([[9, 9, 8]])).toEqual([32 * 32, 0]);
  });

  it('spreads a large change over frames, reaches the bottom while the top keeps changing, and ends the same', () => {
    const [slow, quick] = [mount(2), mount(2)];
    const filled = (top) => {
      const frame = new Frame(COLS, ROWS);
      frame.fill({ x: 0, y: 0, w: COLS, h: ROWS }, WHITE);
      frame.fill({ x: 0, y: 0, w: COLS, h: 20 }, top);
      return frame;
    };
    const bottom = () => slow.lamps.at(0, 2 * (ROWS - 1))[0];
    expect([slow.screen.show(filled(1), 600), bottom() === 255]).toEqual([false, false]);
    for (const top of [2, 3]) slow.screen.show(filled(top), 600);
    expect(bottom()).toBe(255);
    expect([1, 2].map(() => slow.screen.show(filled(4), 600))).toEqual([false, true]);
    expect(quick.screen.show(filled(4))).toBe(true);
    for (const layer of ['lamps', 'glow']) expect(slow[layer].pixels).toEqual(quick[layer].pixels);
  });

  it('spreads a glow that fades evenly with distance and does not wrap round an edge', () => {
    const { glow, show } = mount(4);
    const block = (left) => Array.from({ length: 16 }, (_, at) => [left + (at % 4), 16 + (at >> 2), lamp('green', 4)]);
    show(block(20));
    const green = (x, y = 17) => glow.at(x >> 1, y >> 1)[1];
    const fading = [23, 24, 26, 32, 42].map((x) => green(x));
    expect(fading).toEqual([...new Set(fading)].sort((a, b) => b - a));
    expect([green(17), green(21, 13)]).toEqual([green(26), green(21, 22)]);
    show(block(0));
    expect([green(COLS - 1), green(COLS - 1, 15)]).toEqual([6, 6]);
  });
});

it('shines one gradient on the lit lamps of the wordmark and nowhere else', () => {
  const layout = layoutAt(900, 1100);
  const frame = new Frame(layout.cols, layout.rows);
  const box = drawWordmark(frame, layout);
  const glint = { addColorStop: vi.fn() };
  const brush = { createLinearGradient: vi.fn(() => glint), beginPath() {}, arc: vi.fn(), fill() {} };
  shine(brush, frame, box, 4, 0.5);
  expect(brush.createLinearGradient.mock.calls).toEqual([[4 * box.x, 0, 4 * (box.x + box.w), 0]]);
  expect(glint.addColorStop.mock.calls.flat()).toEqual([0, '#FFA51E', 0.5, '#FFFFFF', 1, '#FFA51E']);
  const shone = brush.arc.mock.calls.map(([x, y]) => (y / 4 - 0.5) * frame.cols + x / 4 - 0.5);
  expect(shone).toEqual([...frame.lamps.keys()].filter((at) => frame.lamps[at]));
});
