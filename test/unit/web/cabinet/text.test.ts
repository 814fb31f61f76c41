import { describe, expect, it } from 'vitest';
import { GLYPHS, glyphOf } from '../../../../src/web/cabinet/render/font.ts';
import { Frame, RIGHT } from '../../../../src/web/cabinet/render/frame.ts';
import { choose, transliterate, widthOf, wrap, wrapWithin } from '../../../../src/web/cabinet/render/text.ts';
import { sketch } from './support/picture.ts';

describe('the typeface', () => {
  it('fits every glyph in 5 x 7, and no two look alike but O and 0', () => {
    for (const { width, dots } of GLYPHS.values()) {
      expect(width).toBeLessThanOrEqual(5);
      expect(dots.every(([x, y]) => x < width && y < 7)).toBe(true);
    }
    expect(new Set([...GLYPHS.values()].map((glyph) => JSON.stringify(glyph))).size).toBe(GLYPHS.size - 1);
  });

  it('keeps digits in columns', () => {
    expect(new Set([...'0123456789'].map(widthOf))).toEqual(new Set([5]));
  });

  it('shows an unknown character as a question mark', () => {
    expect(glyphOf('Ж')).toEqual(glyphOf('?'));
    expect(transliterate('Café\n<b>円😀')).toBe('CAFE <B>??');
  });
});

describe('fitting text', () => {
  it('takes the fullest wording that fits, or the last', () => {
    expect([17, 16, 3].map((width) => choose(['ABC', 'AB', 'A'], width))).toEqual(['ABC', 'AB', 'A']);
  });

  it('wraps at spaces, and inside a word only when it must', () => {
    expect(wrap('AB CD EF 0123456789', widthOf('AB CD'))).toEqual(['AB CD', 'EF', '0123', '4567', '89']);
  });
});

it('cuts a message that has too many lines', () => {
  expect(wrapWithin('AAAAA BBBBB CCCCC', 30, 2)).toEqual(['AAAAA', 'BB…']);
});

describe('a frame', () => {
  it('sets text in its slot, with the comma hanging low', () => {
    const frame = new Frame(8, 8);
    expect(frame.write({ x: 0, y: 0, w: 8, h: 7 }, 'I,', 1, RIGHT)).toMatchObject({ x: 2, y: 0, w: 6 });
    expect(sketch(frame).join(' ')).toBe('..###... ...#.... ...#.... ...#.... ...#.... ...#...# ..###..# ......#.');
    expect(frame.misprints).toEqual([]);
  });

  it('lists a string that is too wide, too tall or lacks a glyph', () => {
    const frame = new Frame(40, 9);
    frame.write({ x: 0, y: 0, w: 10, h: 7 }, 'AB', 1);
    frame.write({ x: 0, y: 0, w: 40, h: 6 }, 'C', 1);
    frame.write({ x: 0, y: 0, w: 40, h: 7 }, 'é', 1);
    expect(frame.misprints).toEqual(['AB', 'C', 'é']);
  });

  it('clips at its edges without wrapping round', () => {
    const frame = new Frame(4, 3);
    frame.disc([0, 1], 1, 1);
    frame.disc([4, 0], 1, 1);
    expect(sketch(frame)).toEqual(['#..#', '##..', '#...']);
  });

  it('draws a rise and a fall as mirror images', () => {
    const frame = new Frame(5, 5);
    for (const y of [0, 4]) frame.line([0, 2], [4, y], 1);
    expect(sketch(frame)).toEqual(['...##', '.##..', '#....', '.##..', '...##']);
  });
});
