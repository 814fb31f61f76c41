/** A box on the lattice, in lamps. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

export function inset({ x, y, w, h }: Rect, across: number, down = 0): Rect {
  return { x: x + across, y: y + down, w: w - 2 * across, h: h - 2 * down };
}

/** Stands for whatever the other parts of a split leave over. */
export const REST = -1;

function share(start: number, length: number, sizes: readonly number[]): [start: number, size: number][] {
  const rest = sizes.reduce((left, size) => left - Math.max(0, size), length);
  let next = start;
  return sizes.map((wanted) => {
    const size = wanted === REST ? rest : wanted;
    next += size;
    return [next - size, size];
  });
}

export function splitDown(rect: Rect, heights: readonly number[]): Rect[] {
  return share(rect.y, rect.h, heights).map(([y, h]) => ({ ...rect, y, h }));
}

export function splitAcross(rect: Rect, widths: readonly number[]): Rect[] {
  return share(rect.x, rect.w, widths).map(([x, w]) => ({ ...rect, x, w }));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
