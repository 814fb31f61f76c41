import { blankLamps, type Frame } from './frame.ts';
import { Glow, glowSizeOf } from './glow.ts';
import { type Lamp, SOCKET } from './inks.ts';
import type { Lattice } from './layout.ts';
import type { Rect } from './rect.ts';
import { makeSprites } from './sprites.ts';

/** The part of a 2D canvas that lamps are painted through. */
type Surface = Pick<CanvasRenderingContext2D, 'createImageData' | 'putImageData'>;

/** Lamps on a side of the squares that are repainted whole or not at all. */
const TILE_BITS = 3;
const TILE = 1 << TILE_BITS;

/**
 * Paints frames on two canvases: lamps at device resolution, over their glow. It touches only what changed. The first
 * frame runs before the browser has optimised anything, when each fraction is an allocation, so the loops keep to integers.
 */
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
  #resumeAt = 0;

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
    for (let col = 0; col < cols; col++) this.#stamp(col, 0, SOCKET);
    const line = cols * pitch ** 2;
    for (let row = 1; row < TILE; row++) this.#pixels.copyWithin(row * line, 0, line);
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

  /**
   * Changes about `most` lamps, from the top down, and says whether the whole frame is now shown. The next call goes on
   * from where this one stopped, so a busy part of the board cannot keep the rest waiting.
   */
  show({ lamps }: Frame, most = Number.POSITIVE_INFINITY): boolean {
    const shown = this.#shown;
    // Most lamps stay as they were, so they are compared four at a time.
    const [wantedFours, shownFours] = [new Int32Array(lamps.buffer), new Int32Array(shown.buffer)];
    let changed = 0;
    let left = wantedFours.length;
    let four = this.#resumeAt;
    for (; left > 0 && changed < most; left--, four = four + 1 === wantedFours.length ? 0 : four + 1) {
      if (wantedFours[four] !== shownFours[four]) changed += this.#changeFour(4 * four, lamps);
    }
    this.#resumeAt = left > 0 ? four : 0;
    if (changed > 0) {
      this.#glow.expose(this.#glowImage.data);
      this.#haze.putImageData(this.#glowImage, 0, 0);
    }
    for (let band = 0; band * TILE < this.#lattice.rows; band++) this.#paintBand(band);
    this.#stale.fill(0);
    return left === 0;
  }

  /** Returns how many of the four lamps from `first` were different. */
  #changeFour(first: number, lamps: Uint8Array): number {
    const shown = this.#shown;
    const { cols } = this.#lattice;
    let changed = 0;
    for (let at = first; at < first + 4; at++) {
      if (lamps[at] === shown[at]) continue;
      const x = at % cols;
      const y = (at - x) / cols;
      this.#glow.change(x, y, shown[at], lamps[at]);
      this.#markStale(x, y);
      shown[at] = lamps[at];
      changed++;
    }
    return changed;
  }

  #markStale(x: number, y: number): void {
    this.#stale[(y >> TILE_BITS) * this.#tilesAcross + (x >> TILE_BITS)] = 1;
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
    const shown = this.#shown;
    const stamped = this.#stamped;
    for (let row = 0; row < h; row++) {
      for (let col = x; col < x + w; col++) {
        const lamp = shown[(y + row) * cols + col];
        if (lamp === stamped[row * cols + col]) continue;
        stamped[row * cols + col] = lamp;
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
