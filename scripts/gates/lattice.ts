import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import { appending, type Gate } from './gate.ts';
import { readControls, readPitch } from './lamps.ts';
import { tourScreens } from './screens.ts';
import { openCabinet, withPage } from './visit.ts';

const RATIOS = [1, 1.25, 2, 3];
const VIEWPORTS = [
  [320, 568],
  [390, 844],
  [844, 390],
  [768, 1024],
  [900, 1100],
  [1366, 657],
  [1920, 1080],
  [2560, 1440],
];

/** Compares the last lamps of the BET button on screen with the canvas. Any rescaling has drifted furthest there. */
async function inspectLamps(page: Page, ratio: number) {
  const [{ pixels }] = await readControls(page, '#primary');
  // Multiples of 4 CSS pixels are whole device pixels at every ratio.
  const [x, y] = [pixels.x + pixels.width - 32, pixels.y].map((edge) => 4 * Math.floor(edge / 4));
  const screenshot = await page.screenshot({ clip: { x, y, width: 32, height: 32 } });
  return page.evaluate(
    async ({ png, left, top, pitch }) => {
      const [, canvas] = document.querySelectorAll('canvas');
      const image = await createImageBitmap(new Blob([png]));
      const read = (source: CanvasImageSource, fromX: number, fromY: number, size: number) => {
        const copy = new OffscreenCanvas(size, size).getContext('2d');
        copy?.drawImage(source, -fromX, -fromY);
        return [...(copy?.getImageData(0, 0, size, size).data ?? [])];
      };
      const [seen, drawn] = [read(image, 0, 0, image.width), read(canvas, left, top, image.width)];
      const blurred = drawn.filter((value, at) => drawn[at | 3] === 255 && Math.abs(value - seen[at]) > 1).length;

      // The first fully lit green pixel belongs to a lamp of the button's plate.
      const lit = drawn.findIndex((value, at) => at % 4 === 1 && value > 190 && drawn[at + 2] === 255) >> 2;
      const spot = [left + (lit % image.width), top + Math.floor(lit / image.width)];
      const [cellX, cellY] = spot.map((pixel) => pixel - (pixel % pitch));
      const cell = read(canvas, cellX, cellY, pitch);
      const light = (col: number, row: number) => {
        const at = 4 * (row * pitch + col);
        return (cell[at + 1] * cell[at + 3]) / 255;
      };
      const lamp = Array.from({ length: pitch }, (_, row) =>
        Array.from({ length: pitch }, (_, col) => light(col, row)),
      );
      return { blurred, lamp, counts: [pitch, canvas.width / pitch, canvas.height / pitch] };
    },
    { png: new Uint8Array(screenshot), left: x * ratio, top: y * ratio, pitch: await readPitch(page) },
  );
}

function assertRound(lamp: number[][], where: string) {
  const last = lamp.length - 1;
  const centre = lamp[last >> 1][last >> 1];
  // A quarter turn must leave a lamp as it was. One of two pixels is centred on the first, so it is flipped instead.
  const turned = (row: number, col: number) => lamp[col][last === 1 ? row : last - row];
  const even = lamp.every((line, row) => line.every((light, col) => Math.abs(light - turned(row, col)) < 12));
  const cornered = lamp[last][last] > 0.7 * centre;
  assert.ok(centre > 100 && even && !cornered, `lamps are not round ${where}`);
}

async function assertFits(page: Page, width: number, height: number, where: string) {
  for (const { id, name, pixels } of await readControls(page, ':is(#lamps, .hotspot, .score)')) {
    const [right, bottom] = [pixels.x + pixels.width - width, pixels.y + pixels.height - height];
    assert.ok(Math.max(-pixels.x, -pixels.y, right, bottom) < 0.1, `${id || name} does not fit ${where}`);
  }
  assert.equal(await page.locator('#lamps').getAttribute('data-misprints'), '', `text is cut ${where}`);
}

export const lattice: Gate = {
  title: 'The pitch is whole, lamps are round and the board fits',
  async check(subject) {
    for (const ratio of RATIOS) {
      await withPage(subject, { deviceScaleFactor: ratio, viewport: { width: 320, height: 568 } }, async (page) => {
        for (const [width, height] of VIEWPORTS) {
          const where = `at ${width} x ${height}, ratio ${ratio}`;
          await page.goto('about:blank');
          await page.setViewportSize({ width, height });
          await openCabinet(page);
          await assertFits(page, width, height, where);
          const { blurred, lamp, counts } = await inspectLamps(page, ratio);
          const whole = counts.every(Number.isInteger) && blurred === 0;
          assert.ok(whole, `the pitch on screen is not whole ${where}`);
          assertRound(lamp, where);
          // The other screens share the board's lattice, so each size shows them at one ratio only.
          if (ratio !== (Math.min(width, height) < 600 ? 3 : 1)) continue;
          await tourScreens(page, (screen) => assertFits(page, width, height, `on the ${screen} ${where}`));
        }
      });
    }
    return `${VIEWPORTS.length} sizes at ${RATIOS.length} pixel ratios`;
  },
  faults: [
    { name: 'a rescaled canvas', file: 'style', plant: appending('#lamps{scale:.97}'), caught: /not whole/ },
    { name: 'a margin', file: 'style', plant: appending('#stage{margin-top:8px}'), caught: /does not fit/ },
    {
      name: 'square lamps',
      file: 'page',
      plant: appending(`<script>
        const put = CanvasRenderingContext2D.prototype.putImageData;
        CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
          put.call(this, new ImageData(image.data.map((value, at) => (at % 4 === 3 ? 255 : 200)), image.width), ...rest);
        };
      </script>`),
      caught: /not round/,
    },
  ],
};
