const NARROW = 700;
const WIDE = 1024;

/** A frame 1024 px or wider is never taller than two thirds of its width. */
export function capHeight(width: number, height: number): number {
  return Math.round(width >= WIDE ? Math.min(height, (width * 2) / 3) : height);
}

export interface FrameFacts {
  readonly screenWidth: number;
  readonly width: number;
  /** What the game asked for. */
  readonly reported: number;
  /** What can be seen from the frame's top edge. */
  readonly available: number;
}

export function frameHeight({ screenWidth, width, reported, available }: FrameFacts): number {
  const base = width * (screenWidth < NARROW ? 3 / 2 : 9 / 16);
  const least = Math.min(Math.max(reported, available, 320), 2400);
  return capHeight(width, Math.max(base, least));
}
