import type { Frame } from './frame.ts';
import { type Duty, lamp } from './inks.ts';
import type { Rect } from './rect.ts';

const BURST_MS = 900;
const BURST_GAP_MS = 170;
const SPARKS = 24;
const TAIL = 6;
const GOLDEN = 0.618034;

/** A longer shot earns more bursts: two at even money, fourteen at the top price. */
export function burstsFor(odds: number): number {
  return Math.max(1, Math.round(2.1 * Math.log2(odds)));
}

export function fireworksMs(bursts: number): number {
  return (bursts - 1) * BURST_GAP_MS + BURST_MS;
}

/** Single sparks that fly out, fall and cool. Nothing here lights an area. */
export function drawFireworks(frame: Frame, rect: Rect, bursts: number, elapsed: number): void {
  for (let burst = 0; burst < bursts; burst++) {
    const age = (elapsed - burst * BURST_GAP_MS) / BURST_MS;
    if (age < 0 || age >= 1) continue;
    const x = rect.x + rect.w * (0.16 + 0.68 * ((0.2 + burst * GOLDEN) % 1));
    const y = rect.y + rect.h * (0.28 + 0.3 * ((0.3 + burst * GOLDEN ** 2 * 1.9) % 1));
    const reach = (rect.h / 3.4) * (1 - (1 - age) ** 3);
    for (let spark = 0; spark < SPARKS; spark++) {
      const angle = (2 * Math.PI * spark) / SPARKS + burst;
      for (let tail = TAIL; tail >= 0; tail--) {
        const radius = Math.max(1, reach * (spark % 2 ? 1 : 0.62) - tail);
        const duty = Math.max(1, 4 - Math.floor(age ** 3 * 3 + tail / 3)) as Duty;
        const sparkX = Math.round(x + radius * Math.cos(angle));
        const sparkY = Math.round(y + radius * Math.sin(angle) + 7 * age ** 2);
        frame.set(sparkX, sparkY, lamp(burst % 2 ? 'amber' : 'green', duty));
      }
    }
  }
}
