import { blankLamps, type Frame } from './frame.ts';
import { Glow, glowSizeOf } from './glow.ts';
import { type Lamp, SOCKET } from './inks.ts';
import type { Lattice } from './layout.ts';
import type { Rect } from './rect.ts';
import { makeSprites } from './sprites.ts';

/** The part of a 2D canvas that lamps are painted through. */
type Surface = Pick<CanvasRenderingContext2D, 'createImageData' | 'putImageData'>;

/** Lamps on a side of the squares that are repainted whole or not at all. */
const TILE = 8;

/** Paints frames on two canvases: lamps at device resolution, over their glow. It touches only what changed. */
export class Screen {
  readonly #lattice: Lattice;
  readonly #lamps: Surface;
  readonly #haze: Surface;
  readonly #sprites: Int32Array[];
  readonly #glow: Glow;
  readonly #shown: Uint8Array;
  /** One row of tiles, its pixels, and the lamps that they now hold. */
  readonly #band: ImageData;
  readonly #pixels: Int32Array;
  readonly #stamped: Uint8Array;
  readonly #glowImage: ImageData;
  readonly #tilesAcross: number;
  readonly #stale: Uint8Array;

  constructor(lattice: Lattice, lamps: Surface, haze: Surface) {
    const { cols, rows, pitch } = lattice;
    this.#lattice = lattice;
    this.#lamps = lamps;
    this.#haze = haze;
    this.#sprites = makeSprites(pitch);
    this.#glow = new Glow(lattice);
    this.#shown = blankLamps(cols, rows);
    this.#band = lamps.createImageData(cols * pitch, TILE * pitch);
    this.#pixels = new Int32Array(this.#band.data.buffer);
    for (let cell = 0; cell < cols * TILE; cell++) this.#stamp(cell % cols, Math.floor(cell / cols), SOCKET);
    this.#stamped = new Uint8Array(cols * TILE).fill(SOCKET);
    const { width, height } = glowSizeOf(lattice);
    this.#glowImage = haze.createImageData(width, height);
    this.#glowImage.data.fill(255);

    this.#tilesAcross = Math.ceil(cols / TILE);
    this.#stale = new Uint8Array(this.#tilesAcross * Math.ceil(rows / TILE)).fill(1);
  }

  /** Has the next frame repaint a box that something else has drawn on. */
  invalidate({ x, y, w, h }: Rect): void {
    for (let row = y; row < y + h; row++) {
      for (let col = x; col < x + w; col++) this.#markStale(col, row);
    }
  }

  show({ lamps }: Frame): void {
    const { rows } = this.#lattice;
    // Most lamps stay as they were, so they are compared four at a time.
    const [wanted, shown] = [new Int32Array(lamps.buffer), new Int32Array(this.#shown.buffer)];
    let changed = false;
    for (let four = 0; four < wanted.length; four++) {
      if (wanted[four] === shown[four]) continue;
      for (let at = 4 * four; at < 4 * four + 4; at++) if (lamps[at] !== this.#shown[at]) this.#change(at, lamps[at]);
      changed = true;
    }
    if (changed) {
      this.#glow.expose(this.#glowImage.data);
      this.#haze.putImageData(this.#glowImage, 0, 0);
    }
    for (let band = 0; band * TILE < rows; band++) this.#paintBand(band);
    this.#stale.fill(0);
  }

  #change(at: number, lamp: Lamp): void {
    const { cols } = this.#lattice;
    const x = at % cols;
    const y = (at - x) / cols;
    this.#glow.change(x, y, this.#shown[at], lamp);
    this.#markStale(x, y);
    this.#shown[at] = lamp;
  }

  #markStale(x: number, y: number): void {
    this.#stale[Math.floor(y / TILE) * this.#tilesAcross + Math.floor(x / TILE)] = 1;
  }

  /** Each run of stale tiles goes to the canvas in one call. */
  #paintBand(band: number): void {
    const { cols, rows, pitch } = this.#lattice;
    const stale = this.#stale.subarray(band * this.#tilesAcross, (band + 1) * this.#tilesAcross);
    for (let first = stale.indexOf(1); first >= 0; ) {
      let end = first;
      while (stale[end]) end++;
      const x = first * TILE;
      const y = band * TILE;
      const run = { x, y, w: Math.min(cols, end * TILE) - x, h: Math.min(TILE, rows - y) };
      this.#stampRun(run);
      this.#lamps.putImageData(this.#band, 0, y * pitch, x * pitch, 0, run.w * pitch, run.h * pitch);
      first = stale.indexOf(1, end);
    }
  }

  #stampRun({ x, y, w, h }: Rect): void {
    const { cols } = this.#lattice;
    for (let row = 0; row < h; row++) {
      for (let col = x; col < x + w; col++) {
        const lamp = this.#shown[(y + row) * cols + col];
        if (lamp === this.#stamped[row * cols + col]) continue;
        this.#stamped[row * cols + col] = lamp;
        this.#stamp(col, row, lamp);
      }
    }
  }

  #stamp(col: number, row: number, lamp: Lamp): void {
    const { cols, pitch } = this.#lattice;
    const pixels = this.#pixels;
    const sprite = this.#sprites[lamp];
    const stride = cols * pitch;
    for (let from = 0, to = (row * stride + col) * pitch; from < sprite.length; from += pitch, to += stride) {
      for (let across = 0; across < pitch; across++) pixels[to + across] = sprite[from + across];
    }
  }
}
