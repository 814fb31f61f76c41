import type { Frame, Point } from './frame.ts';
import { type Lamp, lamp, WHITE } from './inks.ts';
import { drawRing } from './marks.ts';
import { inset, type Rect } from './rect.ts';

/** How long the lights of a break run. After that the board is idle again, however long the player thinks. */
export const OFFER_MS = 4500;

/** The organ climbs for this long before it lands on its chord. */
const RUN_UP_MS = 425;
const SWEEP_MS = 1500;
const SWEEP_WIDTH = 7;
const BULB_GAP = 4;
const CHASE_MS = 125;

/** A row of bulbs around a box, of which every third is at full brightness and travels clockwise. */
export function drawMarquee(frame: Frame, rect: Rect, elapsed: number): void {
  const { x, y, w, h } = inset(rect, 1, 1);
  const [across, down] = [w - 2, h - 2];
  const side = (length: number, spot: (along: number) => Point) => {
    const count = Math.round(length / BULB_GAP);
    return Array.from({ length: count }, (_, index) => spot(Math.round((index * length) / count)));
  };
  const bulbs = [
    ...side(across, (along) => [x + along, y]),
    ...side(down, (along) => [x + across, y + along]),
    ...side(across, (along) => [x + across - along, y + down]),
    ...side(down, (along) => [x, y + down - along]),
  ];
  const step = Math.floor(elapsed / CHASE_MS);
  bulbs.forEach(([left, top], index) => {
    const isComing = elapsed < RUN_UP_MS && index > (bulbs.length * elapsed) / RUN_UP_MS;
    const isBright = elapsed < RUN_UP_MS || elapsed >= OFFER_MS || (index - step) % 3 === 0;
    frame.fill({ x: left, y: top, w: 2, h: 2 }, lamp('amber', isComing ? 1 : isBright ? 4 : 2));
  });
}

const isGreen = (ink: Lamp) => ink >= lamp('green', 2) && ink <= lamp('green', 4);

/** A ring spreads from the present score, and a band of light runs from there along the routes that still win. */
export function drawSweep(frame: Frame, chart: Rect, head: Point, elapsed: number): void {
  const progress = (elapsed % SWEEP_MS) / SWEEP_MS;
  if (progress < 0.3) drawRing(frame, head, 4 + 24 * progress, lamp('amber', progress < 0.15 ? 4 : 2));
  const front = head[0] + Math.round(1.5 * progress * (chart.x + chart.w - head[0]));
  for (let x = Math.max(head[0], front - SWEEP_WIDTH); x < Math.min(front, chart.x + chart.w); x++) {
    for (let y = chart.y; y < chart.y + chart.h; y++) {
      if (isGreen(frame.lamps[y * frame.cols + x])) frame.set(x, y, front - x < 4 ? WHITE : lamp('green', 4));
    }
  }
}
