import type { Frame } from './frame.ts';
import { LAMP_COLOURS, lamp, WHITE } from './inks.ts';
import type { Layout } from './layout.ts';
import type { Rect } from './rect.ts';

export const SHINE_MS = 400;

const LIT = lamp('amber', 4);

/** Draws the game's name, and returns the box of lamps that it lit. */
export function drawWordmark(frame: Frame, { header }: Layout): Rect {
  // A portrait header shares its line with three switches.
  return frame.write({ ...header, x: header.x + 1, w: header.w - 108 }, ['◀◀ REPLAY', 'REPLAY'], LIT);
}

type Brush = Pick<CanvasRenderingContext2D, 'createLinearGradient' | 'fillStyle' | 'beginPath' | 'arc' | 'fill'>;

/** The one gradient: a glint that crosses the wordmark's own lamps as `progress` goes from 0 to 1. */
export function shine(brush: Brush, frame: Frame, box: Rect, pitch: number, progress: number): void {
  const centre = (box.x + box.w * (2 * progress - 0.5)) * pitch;
  const reach = (box.w * pitch) / 2;
  const glint = brush.createLinearGradient(centre - reach, 0, centre + reach, 0);
  for (const [index, colour] of [LIT, WHITE, LIT].entries()) glint.addColorStop(index / 2, LAMP_COLOURS[colour]);
  brush.fillStyle = glint;
  for (let y = box.y; y < box.y + box.h; y++) {
    for (let x = box.x; x < box.x + box.w; x++) {
      if (frame.lamps[y * frame.cols + x] !== LIT) continue;
      brush.beginPath();
      brush.arc((x + 0.5) * pitch, (y + 0.5) * pitch, 0.44 * pitch, 0, 2 * Math.PI);
      brush.fill();
    }
  }
}
