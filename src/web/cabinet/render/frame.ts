import { GLYPH_HEIGHT, GLYPHS, glyphOf } from './font.ts';
import type { Lamp } from './inks.ts';
import type { Rect } from './rect.ts';
import { choose, type Wording, widthOf } from './text.ts';

export type Point = readonly [x: number, y: number];

/** Where spare room goes: 0 sets text at the left of its slot, 1 at the right. */
export const LEFT = 0;
export const CENTRE = 0.5;
export const RIGHT = 1;

/** Makes a grid of unlit lamps. Its buffer is padded, so that it can be read four lamps at a time. */
export function blankLamps(cols: number, rows: number): Uint8Array {
  return new Uint8Array(new ArrayBuffer(4 * Math.ceil((cols * rows) / 4)), 0, cols * rows);
}

/** One picture on the lattice: a lamp for each cell. */
export class Frame {
  readonly cols: number;
  readonly rows: number;
  readonly lamps: Uint8Array;
  /** Every string that lacked a glyph or overran its slot. */
  readonly misprints: string[] = [];

  constructor(cols: number, rows: number) {
    this.cols = cols;
    this.rows = rows;
    this.lamps = blankLamps(cols, rows);
  }

  set(x: number, y: number, lamp: Lamp): void {
    if (x >= 0 && x < this.cols) this.lamps[y * this.cols + x] = lamp;
  }

  fill({ x, y, w, h }: Rect, lamp: Lamp): void {
    const { cols, lamps } = this;
    const end = Math.min(cols, x + w);
    for (let row = y; row < y + h; row++) {
      for (let col = Math.max(0, x); col < end; col++) lamps[row * cols + col] = lamp;
    }
  }

  /** A border without its four corners. */
  outline({ x, y, w, h }: Rect, lamp: Lamp): void {
    for (const row of [y, y + h - 1]) this.fill({ x: x + 1, y: row, w: w - 2, h: 1 }, lamp);
    for (const col of [x, x + w - 1]) this.fill({ x: col, y: y + 1, w: 1, h: h - 2 }, lamp);
  }

  /** A filled box without its four corners. */
  plate(rect: Rect, lamp: Lamp): void {
    this.fill({ ...rect, x: rect.x + 1, w: rect.w - 2 }, lamp);
    this.outline(rect, lamp);
  }

  disc([x, y]: Point, radius: number, lamp: Lamp): void {
    const reach = Math.floor(radius);
    const rim = Math.floor(radius * radius);
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        if (dx * dx + dy * dy <= rim) this.set(x + dx, y + dy, lamp);
      }
    }
  }

  /** A line that runs to the right and is no steeper than a diagonal, lighting every `step`th column. */
  line([x0, y0]: Point, [x1, y1]: Point, lamp: Lamp, step = 1): void {
    const [rise, way, length] = [Math.abs(y1 - y0), Math.sign(y1 - y0), x1 - x0];
    for (let run = 0; run <= length; run += step) {
      this.set(x0 + run, y0 + way * Math.round((rise * run) / length), lamp);
    }
  }

  /** Sets one line of text in the middle of its slot's height, and returns what it wrote and where. */
  write(slot: Rect, wording: Wording, lamp: Lamp, align = LEFT): Rect & { readonly text: string } {
    const text = choose(wording, slot.w);
    const w = widthOf(text);
    const x = slot.x + Math.floor((slot.w - w) * align);
    const y = slot.y + Math.floor((slot.h - GLYPH_HEIGHT) / 2);
    let sound = w <= slot.w && slot.h >= GLYPH_HEIGHT;
    let pen = x;
    for (const character of text) {
      sound &&= GLYPHS.has(character);
      const glyph = glyphOf(character);
      // The comma hangs a lamp low, or 1,920 would read as 1.920.
      const top = character === ',' ? y + 1 : y;
      for (const dot of glyph.dots) this.set(pen + dot[0], top + dot[1], lamp);
      pen += glyph.width + 1;
    }
    if (!sound) this.misprints.push(text);
    return { x, y, w, h: GLYPH_HEIGHT, text };
  }
}
