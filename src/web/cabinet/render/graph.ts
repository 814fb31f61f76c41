import { graphOf } from '../game/visit.ts';
import type { Frame } from './frame.ts';
import { lamp } from './inks.ts';
import { inset, type Rect } from './rect.ts';

/** The least height at which the graph can be read. */
export const GRAPH_HEIGHT = 20;

/** The net after each round, green above the level line and red below it. */
export function drawGraph(frame: Frame, box: Rect, nets: readonly number[]): void {
  const { x, y, w, h } = { ...inset(box, 1), h: Math.min(box.h - 2, 70) };
  const { zeroRow, columns } = graphOf(nets, w, h);
  columns.forEach(({ top, bottom, ahead }, column) => {
    const ink = ahead ? 'green' : 'red';
    const [from, to] = [Math.min(top, zeroRow), Math.max(bottom, zeroRow)];
    if (column % 2 === 0) frame.fill({ x: x + column, y: y + from, w: 1, h: to - from + 1 }, lamp(ink, 1));
    if (column % 3 === 0) frame.set(x + column, y + zeroRow, lamp('amber', 3));
    frame.fill({ x: x + column, y: y + top, w: 1, h: bottom - top + 1 }, lamp(ink, 4));
  });
}
