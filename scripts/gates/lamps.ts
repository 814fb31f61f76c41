import type { Page } from '@playwright/test';
import { GLYPH_HEIGHT, glyphOf } from '../../src/web/cabinet/render/font.ts';
import type { Rect } from '../../src/web/cabinet/render/rect.ts';

/** The colour at the middle of each lamp, as 0xRRGGBB. */
export interface Lamps {
  readonly cols: number;
  readonly rows: number;
  readonly colours: Uint32Array;
}

/** The pitch that the page says it uses, in device pixels. */
export function readPitch(page: Page): Promise<number> {
  return page
    .locator('#stage')
    .evaluate((stage) => Number.parseFloat(stage.style.getPropertyValue('--lamp')) * devicePixelRatio)
    .then((pitch) => Number(pitch.toFixed(6)));
}

/** Reads the lattice back from the canvas, where a socket is 0, or from a screenshot of what a visitor sees. */
export async function readLamps(page: Page, screenshot?: Buffer): Promise<Lamps> {
  const input = { png: screenshot && new Uint8Array(screenshot), pitch: await readPitch(page) };
  return page.evaluate(async ({ png, pitch }) => {
    const [, canvas] = document.querySelectorAll('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
    const source = png ? await createImageBitmap(new Blob([png])) : canvas;
    copy?.drawImage(source, 0, 0);
    const pixels = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const [cols, rows] = [canvas.width / pitch, canvas.height / pitch];
    const colours = new Uint32Array(cols * rows).map((_, cell) => {
      const [x, y] = [cell % cols, Math.floor(cell / cols)].map((lamp) => lamp * pitch + ((pitch - 1) >> 1));
      const at = 4 * (y * canvas.width + x);
      return pixels[at + 3] < 192 ? 0 : (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
    });
    return { cols, rows, colours };
  }, input);
}

/** The controls that are on show, with their boxes in lamps. */
export async function readControls(page: Page, selector = '.hotspot') {
  return page.locator(`${selector}:visible`).evaluateAll(
    (elements, pitch) => {
      const lamp = pitch / devicePixelRatio;
      return elements.map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const [left, top, w, h] = [x, y, width, height].map((pixels) => Math.round(pixels / lamp));
        return {
          id: element.id,
          name: element.getAttribute('aria-label') ?? '',
          shortcut: element.getAttribute('aria-keyshortcuts') ?? '',
          disabled: element.hasAttribute('aria-disabled'),
          pixels: { x, y, width, height },
          box: { x: left, y: top, w, h },
        };
      });
    },
    await readPitch(page),
  );
}

/** Whether the lamps in a box spell `text`: its dots in one colour, and no other lamp of its block in that colour. */
export function spells({ cols, colours }: Lamps, box: Rect, text: string, scale = 1): boolean {
  const dots = new Set<number>();
  let width = -1;
  for (const glyph of Array.from(text, glyphOf)) {
    for (const [x, y] of glyph.dots) dots.add((width + 1 + x) * GLYPH_HEIGHT + y);
    width += glyph.width + 1;
  }
  const [first] = dots;
  const cells = Array.from({ length: width * GLYPH_HEIGHT }, (_, cell) => cell);
  for (let y = box.y; y + (GLYPH_HEIGHT - 1) * scale < box.y + box.h; y++) {
    for (let x = box.x; x + (width - 1) * scale < box.x + box.w; x++) {
      const colourOf = (cell: number) =>
        colours[(y + (cell % GLYPH_HEIGHT) * scale) * cols + x + Math.floor(cell / GLYPH_HEIGHT) * scale];
      const ink = colourOf(first);
      if (ink !== 0 && cells.every((cell) => (colourOf(cell) === ink) === dots.has(cell))) return true;
    }
  }
  return false;
}

/** Whether a menu row's lamps show the ticket and the price that its accessible name gives. */
export function rowIsPainted(lamps: Lamps, { name, box }: { name: string; box: Rect }): boolean {
  const [, ticket, price] = /^(.+?):.* ([\d.]+×)/.exec(name) ?? [];
  if (price === undefined) return false;
  // Struck first must name its side, in full or in short.
  const side = /(\w+) scored first/.exec(name)?.[1];
  const labels = side ? [`${side} ${ticket}`, `${side} first`] : [ticket];
  return labels.some((label) => spells(lamps, box, label.toUpperCase())) && spells(lamps, box, price);
}
