import { GROUND, LAMP_COLOURS, type Lamp, rgbOf } from './inks.ts';

/** What each lamp spills. The power keeps the glow saturated and leaves dim lamps crisp. */
const LIGHT = LAMP_COLOURS.map((colour) => {
  const channels = rgbOf(colour).map((value) => value / 255);
  return channels.map((value) => Math.floor(255 * value ** 1.7 * Math.max(...channels) ** 1.5));
});

/** A lamp's tight halo, in 256ths of its colour. It is longer across than down: videotape smears along its lines. */
const HALO = [
  [2, 7, 12, 7, 2],
  [7, 20, 50, 20, 7],
  [2, 7, 12, 7, 2],
];
const HALO_ACROSS = 2;
const HALO_DOWN = 1;

/** The wide bloom is worked out in bins of 2 x 2 lamps, by two box blurs each way. */
const BLOOM_ACROSS = 4;
const BLOOM_DOWN = 3;
const BLOOM_STRENGTH = 0.72;
const BLOOM_SCALE = BLOOM_STRENGTH / (4 * ((2 * BLOOM_ACROSS + 1) * (2 * BLOOM_DOWN + 1)) ** 2);

/** Sums each value with those up to `radius` steps of `stride` away. The blank margin keeps rows apart. */
function boxSum(from: Int32Array, to: Int32Array, stride: number, radius: number): void {
  const ahead = radius * stride;
  const behind = ahead + stride;
  to.fill(0, 0, stride);
  for (let at = 0; at < stride * (radius + 1); at++) to[at % stride] += from[at];
  for (let at = stride; at < behind; at++) to[at] = to[at - stride] + from[at + ahead];
  for (let at = behind; at < to.length - ahead; at++) to[at] = to[at - stride] + from[at + ahead] - from[at - behind];
  for (let at = to.length - ahead; at < to.length; at++) to[at] = to[at - stride] - from[at - behind];
}

/** The light that lamps spill on the board behind them. It is summed in integers, so a dead lamp leaves no trace. */
export class Glow {
  readonly #cols: number;
  readonly #rows: number;
  readonly #haloStride: number;
  readonly #binStride: number;
  readonly #halo: Int32Array;
  readonly #bins: Int32Array;
  readonly #bloom: Int32Array;
  readonly #scratch: Int32Array;

  constructor(cols: number, rows: number) {
    this.#cols = cols;
    this.#rows = rows;
    this.#haloStride = 3 * (cols + 2 * HALO_ACROSS);
    this.#binStride = 3 * (Math.ceil(cols / 2) + 2 * BLOOM_ACROSS);
    this.#halo = new Int32Array(this.#haloStride * (rows + 2 * HALO_DOWN));
    this.#bins = new Int32Array(this.#binStride * (Math.ceil(rows / 2) + 2 * BLOOM_DOWN));
    this.#bloom = this.#bins.slice();
    this.#scratch = this.#bins.slice();
  }

  change(x: number, y: number, from: Lamp, to: Lamp): void {
    for (let channel = 0; channel < 3; channel++) {
      const light = LIGHT[to][channel] - LIGHT[from][channel];
      this.#bins[(y >> 1) * this.#binStride + 3 * (x >> 1) + channel] += light;
      for (let dy = 0; dy < HALO.length; dy++) {
        const start = (y + dy) * this.#haloStride + 3 * x + channel;
        for (let dx = 0; dx < HALO[dy].length; dx++) this.#halo[start + 3 * dx] += light * HALO[dy][dx];
      }
    }
  }

  /** Writes the ground and the light on it as opaque RGBA, one pixel to a lamp. */
  expose(pixels: Uint8ClampedArray): void {
    const [halo, bloom, scratch] = [this.#halo, this.#bloom, this.#scratch];
    for (const source of [this.#bins, bloom]) {
      boxSum(source, scratch, 3, BLOOM_ACROSS);
      boxSum(scratch, bloom, this.#binStride, BLOOM_DOWN);
    }
    const [red, green, blue] = rgbOf(GROUND);
    for (let y = 0, out = 0; y < this.#rows; y++) {
      const haloRow = (y + HALO_DOWN) * this.#haloStride + 3 * HALO_ACROSS;
      const binRow = (y >> 1) * this.#binStride;
      for (let x = 0; x < this.#cols; x++, out += 4) {
        const near = haloRow + 3 * x;
        const far = binRow + 3 * (x >> 1);
        pixels[out] = red + (halo[near] >> 8) + ((bloom[far] * BLOOM_SCALE) | 0);
        pixels[out + 1] = green + (halo[near + 1] >> 8) + ((bloom[far + 1] * BLOOM_SCALE) | 0);
        pixels[out + 2] = blue + (halo[near + 2] >> 8) + ((bloom[far + 2] * BLOOM_SCALE) | 0);
        pixels[out + 3] = 255;
      }
    }
  }
}
