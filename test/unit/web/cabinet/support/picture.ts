import { layOut } from '../../../../../src/web/cabinet/render/layout.ts';

export const layoutAt = (width, height, pixelRatio = 1) => layOut({ width, height, pixelRatio });

export const lampAt = (frame, [x, y]) => frame.lamps[y * frame.cols + x];

export function lampsIn(frame, { x, y, w, h }) {
  return Array.from({ length: w * h }, (_, at) => lampAt(frame, [x + (at % w), y + Math.floor(at / w)]));
}

/** A frame as rows of `#` and `.`. */
export function sketch(frame) {
  const cells = Array.from(frame.lamps, (lamp) => (lamp ? '#' : '.')).join('');
  return cells.match(new RegExp(`.{${frame.cols}}`, 'g'));
}

/** A 2D canvas in memory, as far as the screen uses one. */
export function memorySurface(width, height) {
  const surface = {
    pixels: new Uint8ClampedArray(4 * width * height),
    painted: 0,
    at: (x, y) => [...surface.pixels.subarray(4 * (y * width + x), 4 * (y * width + x + 1))],
    createImageData: (w, h) => ({ width: w, height: h, data: new Uint8ClampedArray(4 * w * h) }),
    putImageData(image, dx, dy, x = 0, y = 0, w = image.width, h = image.height) {
      surface.painted += w * h;
      for (let row = y; row < y + h; row++) {
        const from = 4 * (row * image.width + x);
        surface.pixels.set(image.data.subarray(from, from + 4 * w), 4 * ((dy + row) * width + dx + x));
      }
    },
  };
  return surface;
}
