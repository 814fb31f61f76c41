import { GROUND, LAMP_COLOURS, type Lamp, rgbOf } from './inks.ts';
import type { Lattice } from './layout.ts';

const DARK = rgbOf(GROUND);

/** The red, green and blue that each kind of lamp spills. The exponent keeps it saturated, and dim lamps crisp. */
const LIGHT = LAMP_COLOURS.flatMap((colour) => {
  const channels = rgbOf(colour).map((value) => value / 255);
  return channels.map((value) => Math.floor(255 * value ** 1.7 * Math.max(...channels) ** 1.5));
});

/** Lamps on a side of one pixel of glow. The browser smooths it when it scales it up. */
export const GLOW_PIXEL = 2;

export function glowSizeOf({ cols, rows }: Lattice) {
  return { width: Math.ceil(cols / GLOW_PIXEL), height: Math.ceil(rows / GLOW_PIXEL) };
}

/** Weights are whole numbers, in units of 2^-18 of a lamp's light. */
const WEIGHT_BITS = 18;
/** The halo next to a lamp, and its smear along the line. */
const HALO = 22_300;
const SMEAR = 5800;
/** The wide bloom, which is worked out at half the glow's resolution by two rounds of a 5 x 3 box. */
const BLOOM = 14;
/** Blank cells round the bloom's grid, so that no sum needs an edge test. */
const MARGIN = 5;
/** How many pixels from a lamp its bloom can fall. */
const REACH = { across: 10, down: 6 };

/** Sums each cell with `reach` neighbours on either side, `step` apart. Each sum follows from the one before it. */
function spread(from: Int32Array, to: Int32Array, step: number, reach: number): void {
  const [ahead, behind] = [reach * step, (reach + 1) * step];
  for (let at = behind, end = from.length - ahead; at < end; at++) {
    to[at] = to[at - step] + from[at + ahead] - from[at - behind];
  }
}

/** The light that lamps spill on the board behind them. It is summed in integers, so a dead lamp leaves no trace. */
export class Glow {
  readonly #width: number;
  readonly #height: number;
  /** Red, green and blue for each pixel, with a blank pixel at each end of a row. */
  readonly #near: Int32Array;
  readonly #farStride: number;
  readonly #far: Int32Array;
  readonly #scratch: Int32Array;
  readonly #bloom: Int32Array;
  /** By row of pixels, the span in which lamps have changed since the last exposure. */
  readonly #staleFrom: Int32Array;
  readonly #staleTo: Int32Array;

  constructor(lattice: Lattice) {
    ({ width: this.#width, height: this.#height } = glowSizeOf(lattice));
    this.#near = new Int32Array(3 * (this.#width + 2) * this.#height);
    this.#farStride = 3 * ((this.#width >> 1) + 2 * MARGIN);
    this.#far = new Int32Array(this.#farStride * ((this.#height >> 1) + 2 * MARGIN));
    this.#scratch = this.#far.slice();
    this.#bloom = this.#far.slice();
    this.#staleFrom = new Int32Array(this.#height);
    this.#staleTo = new Int32Array(this.#height).fill(this.#width);
  }

  change(x: number, y: number, from: Lamp, to: Lamp): void {
    const near = 3 * ((y >> 1) * (this.#width + 2) + (x >> 1) + 1);
    const far = ((y >> 2) + MARGIN) * this.#farStride + 3 * ((x >> 2) + MARGIN);
    for (let channel = 0; channel < 3; channel++) {
      const light = LIGHT[3 * to + channel] - LIGHT[3 * from + channel];
      this.#near[near + channel] += light;
      this.#far[far + channel] += light;
    }
    if (x >> 1 < this.#staleFrom[y >> 1]) this.#staleFrom[y >> 1] = x >> 1;
    if (x >> 1 >= this.#staleTo[y >> 1]) this.#staleTo[y >> 1] = (x >> 1) + 1;
  }

  /** Brings the same RGBA pixels up to date with the ground and the light on it, leaving their alpha alone. */
  expose(pixels: Uint8ClampedArray): void {
    for (const source of [this.#far, this.#bloom]) {
      spread(source, this.#scratch, 3, 2);
      spread(this.#scratch, this.#bloom, this.#farStride, 1);
    }
    for (let y = 0; y < this.#height; y++) {
      let from = this.#width;
      let to = 0;
      for (let row = Math.max(0, y - REACH.down); row <= Math.min(this.#height - 1, y + REACH.down); row++) {
        from = Math.min(from, this.#staleFrom[row]);
        to = Math.max(to, this.#staleTo[row]);
      }
      if (from < to)
        this.#exposeRow(pixels, y, Math.max(0, from - REACH.across), Math.min(this.#width, to + REACH.across));
    }
    this.#staleFrom.fill(this.#width);
    this.#staleTo.fill(0);
  }

  #exposeRow(pixels: Uint8ClampedArray, y: number, from: number, to: number): void {
    const near = this.#near;
    const bloom = this.#bloom;
    const stride = this.#farStride;
    const farRow = ((y >> 1) + MARGIN) * stride + 3 * MARGIN;
    // A pixel lies in one corner of its bloom cell, so it takes a quarter from each neighbour on that side.
    const above = y & 1 ? stride : -stride;
    const row = y * this.#width;
    for (let x = from; x < to; x++) {
      let at = 3 * (row + 2 * y + 1 + x);
      let far = farRow + 3 * (x >> 1);
      const beside = x & 1 ? 3 : -3;
      for (let channel = 0, out = 4 * (row + x); channel < 3; channel++, at++, far++, out++) {
        const halo = HALO * near[at] + SMEAR * (near[at - 3] + near[at + 3]);
        const haze = BLOOM * (2 * bloom[far] + bloom[far + beside] + bloom[far + above]);
        pixels[out] = DARK[channel] + ((halo + haze) >> WEIGHT_BITS);
      }
    }
  }
}
