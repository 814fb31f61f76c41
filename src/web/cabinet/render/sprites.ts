import { GROUND, HOODED, LAMP_COLOURS, type Rgb, rgbOf, SOCKET } from './inks.ts';

const SAMPLES = 8;
/** A socket is mostly clear, so that the glow behind it shows through. */
const SOCKET_OPACITY = 0.25;
const SCAN_LINE_OPACITY = 0.55;

/** Two pixels hold no disc between them, so there a lamp is centred on the first and shares its rim with the next. */
const SMALLEST_LAMP = [
  [1, 0.72],
  [0.72, 0.3],
];

/** How much of one pixel the round lamp of a cell covers, from 0 to 1. */
function coverage(pitch: number, x: number, y: number): number {
  if (pitch <= 2) return SMALLEST_LAMP[y][x];
  const radius = pitch * 0.41 + 0.25;
  // Most pixels lie wholly inside or outside the disc, and need no samples.
  const beyondRim = Math.hypot(x + 0.5 - pitch / 2, y + 0.5 - pitch / 2) - radius;
  if (Math.abs(beyondRim) > Math.SQRT1_2) return Number(beyondRim < 0);
  // Measured in half steps between samples, each sample lies at whole numbers.
  const [left, top] = [x, y].map((pixel) => (2 * pixel - pitch) * SAMPLES);
  const rim = Math.floor((2 * SAMPLES * radius) ** 2);
  let inside = 0;
  for (let dy = top + 1; dy < top + 2 * SAMPLES; dy += 2) {
    for (let dx = left + 1; dx < left + 2 * SAMPLES; dx += 2) if (dx * dx + dy * dy <= rim) inside++;
  }
  return inside / SAMPLES ** 2;
}

/** The colour that gives `wanted` when laid over the ground at `opacity`. */
function seenThrough(wanted: Rgb, opacity: number): number[] {
  return rgbOf(GROUND).map((ground, channel) => ground + (wanted[channel] - ground) / opacity);
}

/** One square of RGBA pixels for each kind of lamp. A scan line darkens the glow between the rows. */
export function makeSprites(pitch: number): Int32Array[] {
  const ground = rgbOf(GROUND);
  const scanHeight = pitch < 4 ? 0 : Math.round(pitch / 5);
  const covered = Array.from({ length: pitch ** 2 }, (_, at) => coverage(pitch, at % pitch, Math.floor(at / pitch)));
  return LAMP_COLOURS.map((hex, lamp) => {
    const opacity = lamp === SOCKET ? SOCKET_OPACITY : 1;
    const colour = seenThrough(rgbOf(hex), opacity);
    const bytes = new Uint8ClampedArray(4 * pitch ** 2);
    for (let at = 0; at < covered.length; at++) {
      const glass = covered[at] * opacity;
      const onScanLine = at >= pitch * (pitch - scanHeight);
      const shade = (1 - glass) * (lamp === HOODED ? 1 : onScanLine ? SCAN_LINE_OPACITY : 0);
      const alpha = glass + shade;
      for (let channel = 0; channel < 3; channel++) {
        bytes[4 * at + channel] = (colour[channel] * glass + ground[channel] * shade) / alpha;
      }
      bytes[4 * at + 3] = 255 * alpha;
    }
    return new Int32Array(bytes.buffer);
  });
}
