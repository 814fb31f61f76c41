import { GROUND, LAMP_COLOURS, type Lamp, rgbOf, SOCKET } from './inks.ts';

const REACH = 6;
/** Light is summed in whole numbers of this many to a colour step, so a lamp that goes out leaves no trace. */
const FIXED_POINT = 2 ** 14;

/** A tight halo and a wide haze. Both are longer across than down, as videotape smears along its lines. */
function falloff(dx: number, dy: number): number {
  const distance = dx * dx * 0.7 + dy * dy * 1.15;
  return Math.round(FIXED_POINT * (0.085 * Math.exp(-distance / 1.3) + 0.0085 * Math.exp(-distance / 13)));
}

const LIGHT = LAMP_COLOURS.map((colour, lamp) => (lamp === SOCKET ? [0, 0, 0] : rgbOf(colour)));

/** The light that lamps spill on the board behind them, at one pixel to a lamp. */
export class Glow {
  readonly #cols: number;
  /** Padded by `REACH` on every side, so that no lamp needs an edge test. */
  readonly #stride: number;
  readonly #sums: Int32Array;
  readonly #offsets: number[] = [];
  readonly #weights: number[] = [];

  constructor(cols: number, rows: number) {
    this.#cols = cols;
    this.#stride = cols + 2 * REACH;
    this.#sums = new Int32Array(3 * this.#stride * (rows + 2 * REACH));
    for (let dy = -REACH; dy <= REACH; dy++) {
      for (let dx = -REACH; dx <= REACH; dx++) {
        if (falloff(dx, dy) < falloff(REACH, 0)) continue;
        this.#offsets.push(3 * (dy * this.#stride + dx));
        this.#weights.push(falloff(dx, dy));
      }
    }
  }

  #indexOf(x: number, y: number): number {
    return 3 * ((y + REACH) * this.#stride + x + REACH);
  }

  change(x: number, y: number, from: Lamp, to: Lamp): void {
    const red = LIGHT[to][0] - LIGHT[from][0];
    const green = LIGHT[to][1] - LIGHT[from][1];
    const blue = LIGHT[to][2] - LIGHT[from][2];
    const centre = this.#indexOf(x, y);
    const sums = this.#sums;
    for (let tap = 0; tap < this.#offsets.length; tap++) {
      const at = centre + this.#offsets[tap];
      const weight = this.#weights[tap];
      sums[at] += red * weight;
      sums[at + 1] += green * weight;
      sums[at + 2] += blue * weight;
    }
  }

  /** Writes the ground and the light on it as opaque RGBA, for the rows that lamps `top` to `bottom` can reach. */
  expose(pixels: Uint8ClampedArray, top: number, bottom: number): void {
    const [red, green, blue] = rgbOf(GROUND);
    const sums = this.#sums;
    const last = Math.min(bottom + REACH, pixels.length / 4 / this.#cols - 1);
    for (let y = Math.max(0, top - REACH); y <= last; y++) {
      const end = 4 * (y + 1) * this.#cols;
      for (let at = this.#indexOf(0, y), out = 4 * y * this.#cols; out < end; at += 3, out += 4) {
        pixels[out] = red + ((sums[at] / FIXED_POINT) | 0);
        pixels[out + 1] = green + ((sums[at + 1] / FIXED_POINT) | 0);
        pixels[out + 2] = blue + ((sums[at + 2] / FIXED_POINT) | 0);
        pixels[out + 3] = 255;
      }
    }
  }
}
