import { clamp, inset, REST, type Rect, splitAcross, splitDown } from './rect.ts';
import { LINE } from './text.ts';

interface Viewport {
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
}

/** The grid of sockets that covers the viewport. */
export interface Lattice {
  readonly cols: number;
  readonly rows: number;
  /** Device pixels from one lamp to the next: always whole. */
  readonly pitch: number;
}

/** A line of controls, named by id. */
interface Strip {
  readonly rect: Rect;
  readonly ids: readonly string[];
  /** Packed to the right, or else spread over the whole line. */
  readonly packed?: boolean;
}

type Slot = 'header' | 'score' | 'chart' | 'caption' | 'title' | 'menu' | 'tools' | 'pays' | 'primary' | 'purse';

type Plan = Record<Slot | 'source', Rect> & { readonly strips: readonly Strip[]; readonly rules: readonly Rect[] };

export interface Layout extends Lattice, Plan {
  readonly shape: keyof typeof SHAPES;
  /** The part of the lattice that is used. */
  readonly board: Rect;
}

const FINGER_PX = 44;
const LINKS = ['poker', 'blackjack', 'bank', 'verify'];
const SWITCHES = ['board', 'turbo', 'sound', 'history', 'help', 'refill'];

/** The gallery's badge sits in the bottom right corner, so the last line leaves that corner empty. */
function footerOf(header: Rect, switches: Rect, last: Rect) {
  const [source, reel] = splitAcross(last, [106, 52]);
  const strips = [
    { rect: header, ids: LINKS, packed: true },
    { rect: switches, ids: SWITCHES },
    { rect: reel, ids: ['reel'], packed: true },
  ];
  const rules = [
    { ...header, y: header.y + header.h + 1 },
    { ...last, y: switches.y - 1 },
  ];
  return { header, source, strips, rules };
}

function planLandscape(board: Rect): Plan {
  const air = Math.floor((board.h - 152) / 14);
  const page = inset(board, 3 + air, air >> 1);
  const [header, , body, , switches, last] = splitDown(page, [11, 2 + air, REST, 1 + air, 11, 10]);
  const [stage, , store] = splitAcross(body, [REST, 4 + 2 * air, 113 + Math.floor((board.w - 256) / 12)]);
  const [score, chart, caption] = splitDown(stage, [30 + 7 * Math.ceil(air / 2), REST, 19 + air]);
  const [title, menu, , tools, pays, primary, purse] = splitDown(store, [
    ...[9 + 2 * air, 6 * (10 + Math.ceil(air / 2)), 2 + air],
    ...[11 + air, 10 + air, REST, 10 + air],
  ]);
  const footer = footerOf(header, { ...switches, x: switches.x - 2, w: 220 }, last);
  return { ...footer, score, chart, caption, title, menu, tools, pays, primary, purse };
}

function planUpright(board: Rect, finger: number): Plan {
  const row = clamp(11 + Math.floor((board.h - 272) / 12), 11, Math.max(11, finger));
  const [header, , score, chart, caption, , lower, , switches, last] = splitDown(inset(board, 4, 1), [
    ...[11, 4, board.h < 272 ? 37 : 49, REST, 21],
    ...[3, 6 * row, 3, 11, 10],
  ]);
  const [menu, , store] = splitAcross(lower, [REST, 4, 99]);
  const [tools, pays, primary, purse] = splitDown(store, [row + 2, 15, REST, 15]);
  const title = { ...chart, h: 0 };
  return { ...footerOf(header, switches, last), score, chart, caption, title, menu, tools, pays, primary, purse };
}

/** Lamps of height that a portrait board needs besides its seven finger-sized lines. */
const PORTRAIT_FIXED = 129;

function planPortrait(board: Rect, finger: number): Plan {
  const row = clamp(Math.floor((board.h - PORTRAIT_FIXED) / 7), 10, Math.max(10, finger));
  const spare = board.h - PORTRAIT_FIXED - 7 * row;
  const tap = 10 + Math.min(5, Math.floor(spare / 14));
  // Where there is room, the last line is as tall as the gallery's badge, which then covers no link.
  const lastLine = tap === 15 ? 22 : tap;
  const bulb = 3 + Number(spare >= 32) + Number(spare >= 110);
  const page = inset(board, 3);
  const [header, score, title, chart, caption, menu, store, figures, switches, links, source] = splitDown(page, [
    ...[tap, 7 * bulb + 2, spare >= 96 ? LINE : 0, REST, 2 * LINE + tap - 9],
    ...[6 * row, row, tap, tap, tap, lastLine],
  ]);
  const [tools, , primary] = splitAcross(store, [Math.max(100, Math.floor(store.w * 0.62)), 2, REST]);
  const [pays, purse] = splitAcross(figures, [Math.floor(figures.w * 0.42), REST]);
  const strips = [
    { rect: header, ids: ['reel', 'history', 'help'], packed: true },
    { rect: switches, ids: ['board', 'turbo', 'sound', 'refill'] },
    { rect: links, ids: LINKS },
  ];
  return {
    header,
    score,
    chart,
    caption,
    title,
    menu,
    tools,
    pays,
    primary,
    purse,
    source,
    strips,
    rules: [{ ...switches, y: switches.y - 1 }],
  };
}

/** Each shape's smallest and largest board. In between, the chart and the rows take the extra lamps. */
const SHAPES = {
  landscape: { least: [256, 152], most: [340, 200], plan: planLandscape },
  upright: { least: [224, 240], most: [290, 350], plan: planUpright },
  portrait: { least: [160, 200], most: [230, 440], plan: planPortrait },
};

function shapeOf({ width, height }: Viewport): Layout['shape'] {
  if (width >= 1.2 * height) return 'landscape';
  return width >= 600 && width >= 0.62 * height ? 'upright' : 'portrait';
}

export function layOut(viewport: Viewport): Layout {
  const shape = shapeOf(viewport);
  const { least, most, plan } = SHAPES[shape];
  const width = Math.floor(viewport.width * viewport.pixelRatio);
  const height = Math.floor(viewport.height * viewport.pixelRatio);
  const fingerAt = (pitch: number) => Math.ceil((FINGER_PX * viewport.pixelRatio) / pitch);

  let pitch = Math.max(1, Math.floor(Math.min(width / least[0], height / least[1])));
  // A large screen has pixels to spare, and spends them on a finer lattice with more air.
  if (shape === 'landscape') pitch = Math.max(Math.min(pitch, 4), Math.floor(Math.min(width / 320, height / 180)));
  // A short phone gives up lamp size before row height, down to 1.5 CSS pixels a lamp.
  const cramped = () => height / pitch < PORTRAIT_FIXED + 7 * fingerAt(pitch);
  while (shape === 'portrait' && cramped() && pitch - 1 >= 1.5 * viewport.pixelRatio) pitch--;

  const cols = Math.max(least[0], Math.floor(width / pitch));
  const rows = Math.max(least[1], Math.floor(height / pitch));
  const w = Math.min(cols, most[0]);
  const h = Math.min(rows, most[1]);
  const board = { x: (cols - w) >> 1, y: (rows - h) >> 1, w, h };
  return { shape, cols, rows, pitch, board, ...plan(board, fingerAt(pitch)) };
}
