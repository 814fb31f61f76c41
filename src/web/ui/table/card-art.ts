// Cards are drawn on a 100 x 140 grid from paths alone, so they look the same with any set of fonts.

/** Strokes in a 12 x 20 box. */
export const RANK_STROKES: Readonly<Record<string, string>> = {
  2: 'M1 5a5 5 0 0 1 10 0c0 5-10 9-10 15h10',
  3: 'M1.5 0h9L5 7.5c4 0 6 2.5 6 6.25S9 20 6 20c-2.5 0-4.3-1.3-5-3.5',
  4: 'M9 20V0L.5 14H12',
  5: 'M10.5 0H2.2l-.7 8.5C2.7 7.5 4.2 7 6 7c3.2 0 5 2.5 5 6.5S9 20 6 20c-2.5 0-4.3-1.3-5-3.5',
  6: 'M9.5 .4C4-1.5 1 4 1 11v3a5 6 0 0 0 10 0c0-8-10-8-10-1',
  7: 'M1 0h10C7 6 5 12 4.5 20',
  8: 'M6 9a4.3 4.5 0 1 1 0-9a4.3 4.5 0 1 1 0 9a5 5.5 0 1 0 0 11a5 5.5 0 1 0 0-11',
  9: 'M2.5 19.6C8 21.5 11 16 11 9V6A5 6 0 0 0 1 6c0 8 10 8 10 1',
  T: 'M-1 0v20M4.5 4.2a4.2 4.2 0 0 1 8.4 0v11.6a4.2 4.2 0 0 1-8.4 0z',
  J: 'M10 0v15a4.5 5 0 0 1-9 0',
  Q: 'M1 5a5 5 0 0 1 10 0v10a5 5 0 0 1-10 0zM6.5 14.5l6 6.5',
  K: 'M1 0v20M11 0L1 12.5M4.5 8.5l7 11.5',
  A: 'M.5 20L6 0l5.5 20M2.4 14h7.2',
};

/** Shapes 20 across, centred on the origin. */
export const SUIT_SHAPES: Readonly<Record<string, string>> = {
  c: 'M-1-.8A4.7 4.7 0 1 1 1-.8A4.7 4.7 0 1 1 .9 3.6C1 7 2 9 4 10h-8c2-1 3-3 3.1-6.4A4.7 4.7 0 1 1-1-.8z',
  d: 'M0-10.5Q3.5-4.5 8.2 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.2 0Q-3.5-4.5 0-10.5z',
  h: 'M0 10C-3 5-9.5 1-9.5-4.2c0-6.3 8-7 9.5-.8c1.5-6.2 9.5-5.5 9.5.8C9.5 1 3 5 0 10z',
  s: 'M0-10.5C3-6 9.2-3 9.2 2c0 5-6.2 5.8-8.4 2C1 7 2 9 4 10h-8c2-1 3-3 3.2-6C-3 7.8-9.2 7-9.2 2C-9.2-3-3-6 0-10.5z',
};

type Point = readonly [x: number, y: number];

const pairs = (...rows: number[]) =>
  rows.flatMap((y): Point[] => [
    [35, y],
    [65, y],
  ]);
const middle = (...rows: number[]) => rows.map((y): Point => [50, y]);

export const PIPS: Readonly<Record<string, readonly Point[]>> = {
  2: middle(32, 108),
  3: middle(32, 70, 108),
  4: pairs(32, 108),
  5: [...pairs(32, 108), ...middle(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...middle(51)],
  8: [...pairs(32, 70, 108), ...middle(51, 89)],
  9: [...pairs(27, 55, 85, 113), ...middle(70)],
  T: [...pairs(27, 55, 85, 113), ...middle(41, 99)],
};

/** A path of zero-length strokes: with round caps, each is a lamp. */
function lamps(rows: readonly string[], mark: string, [left, top]: Point, pitch: number): string {
  return rows
    .flatMap((row, y) => [...row].map((cell, x) => (cell === mark ? `M${left + x * pitch} ${top + y * pitch}h0` : '')))
    .join('');
}

export interface LampArt {
  readonly bright: string;
  readonly dim: string;
  readonly off: string;
}

function lampArt(rows: readonly string[], corner: Point, pitch: number): LampArt {
  const [bright, dim, off] = ['#', '+', '.'].map((mark) => lamps(rows, mark, corner, pitch));
  return { bright, dim, off };
}

const emblem = (picture: string) => lampArt(picture.trim().split(/\s+/), [30, 19], 4);

/** The upper half of each court card: a lily, a tiara and a crown. */
export const EMBLEMS: Readonly<Record<string, LampArt>> = {
  J: emblem(`
    .....#.....
    ....###....
    ....###....
    .##.###.##.
    ####.#.####
    #..#.#.#..#
    ..+++++++..
    ...#.#.#...
    ..##.#.##..`),
  Q: emblem(`
    .....#.....
    ..#..+..#..
    ..+..+..+..
    #.+.+++.+.#
    +.+++++++.+
    .+++#+#+++.
    .+++++++++.
    ..#######..
    ...........`),
  K: emblem(`
    .....#.....
    ....###....
    .....#.....
    #...###...#
    ##..###..##
    ###.###.###
    ###########
    .+#+#+#+#+.
    .#########.`),
};

// Diamonds of lamps that ripple out from the centre.
const RIPPLE = '##.+.#.+..+..+..+';
export const BACK: LampArt = lampArt(
  Array.from({ length: 19 }, (_, y) =>
    Array.from({ length: 13 }, (_, x) => RIPPLE[Math.abs(x - 6) + Math.abs(y - 9)]).join(''),
  ),
  [14, 16],
  6,
);
