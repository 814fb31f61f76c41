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
export interface Strip {
  readonly rect: Rect;
  readonly ids: readonly string[];
  /** Packed to the right, or else spread over the whole line. */
  readonly packed?: boolean;
  /** Each control has a box. Those without one are parted by a dot. */
  readonly boxed?: boolean;
  /** It lies in the menu's place, so it is there only beside a ladder. A tall one stacks its controls. */
  readonly withLadder?: boolean;
}

type Slot = 'header' | 'score' | 'chart' | 'caption' | 'title' | 'menu' | 'tools' | 'pays' | 'primary' | 'purse';

type Plan = Record<Slot | 'source' | 'ladder', Rect> & {
  /** At a ladder's break, the place of the two ways to play on. No button that bets or skips is there before or after. */
  readonly playOn: Rect;
  /** The lines of switches and links. The first has the button that calls the game. */
  readonly strips: readonly Strip[];
  readonly rules: readonly Rect[];
  /** The height of a line of buttons. On a phone it suits a finger, if the screen is tall enough. */
  readonly tap: number;
};

export interface Layout extends Lattice, Plan {
  readonly shape: keyof typeof SHAPES | 'sideways';
  /** The part of the lattice that is used. */
  readonly board: Rect;
}

const FINGER_PX = 44;
const LINKS = ['poker', 'blackjack', 'bank', 'verify'];
const CALL = ['call', 'menu'];
const LADDER = ['risk', 'random', 'library'];
const SHEETS = ['history', 'help', 'more'];
/** Lamps from the right edge that the gallery's badge may cover. */
const BADGE = 42;

const underline = (header: Rect) => ({ ...header, y: header.y + header.h + 1 });

/** The gallery's badge sits in the bottom right corner, so the last two lines leave that corner empty. */
function planLandscape(board: Rect): Plan {
  const air = Math.floor((board.h - 152) / 14);
  const page = inset(board, 3 + air, air >> 1);
  const [header, , body, , switches, last] = splitDown(page, [11, 2 + air, REST, 1 + air, 13, 10]);
  const [stage, , store] = splitAcross(body, [REST, 4 + 2 * air, 113 + Math.floor((board.w - 256) / 12)]);
  const [score, chart, caption] = splitDown(stage, [30 + 7 * Math.floor(air / 3), REST, 19 + air]);
  const [title, menu, , tools, pays, primary, purse] = splitDown(store, [
    ...[9 + 2 * air, 6 * (10 + Math.ceil(air / 2)), 2 + air],
    ...[11 + air, 10 + air, REST, 10 + air],
  ]);
  const w = Math.max(244, board.x + board.w - BADGE - page.x);
  const [source, sheets] = splitAcross({ ...last, w }, [REST, 140]);
  const strips = [
    { rect: { ...switches, w }, ids: [...CALL, ...LADDER, 'draw', 'live', 'autoplay'], boxed: true },
    { rect: sheets, ids: ['sound', ...SHEETS] },
    { rect: header, ids: LINKS, packed: true },
  ];
  const slots = { header, score, chart, caption, title, menu, tools, pays, primary, purse, source };
  const ladder = { ...title, h: title.h + menu.h };
  const playOn = { ...switches, w: caption.w };
  return { ...slots, ladder, playOn, strips, rules: [underline(header)], tap: 13 + air };
}

function planUpright(board: Rect, finger: number): Plan {
  const row = clamp(11 + Math.floor((board.h - 272) / 12), 11, Math.max(11, finger));
  const [header, , score, chart, caption, , lower, , ways, switches, source] = splitDown(inset(board, 4, 1), [
    ...[11, 5, board.h < 272 ? 30 : 42, REST, 21],
    ...[3, 6 * row, 2, 15, 12, 10],
  ]);
  const [menu, , store] = splitAcross(lower, [REST, 4, 99]);
  const [tools, pays, primary, purse] = splitDown(store, [row + 2, 15, REST, 15]);
  const strips = [
    { rect: ways, ids: [...CALL, 'risk', 'random', 'live'], boxed: true },
    { rect: switches, ids: ['library', 'draw', 'autoplay', 'sound', ...SHEETS] },
    { rect: header, ids: LINKS, packed: true },
  ];
  const slots = { header, score, chart, caption, title: { ...chart, h: 0 }, menu, tools, pays, primary, purse, source };
  const [, playOn] = splitAcross(ways, [70, REST]);
  return { ...slots, ladder: menu, playOn, strips, rules: [underline(header)], tap: 15 };
}

/** A phone's menu, with the stake and the main button on one line below it, and the figures below those. */
function planDesk(menu: Rect, store: Rect, figures: Rect) {
  const [tools, , primary] = splitAcross(store, [Math.max(94, Math.floor(store.w * 0.6)), 2, REST]);
  const [pays, purse] = splitAcross(figures, [figures.w >> 1, REST]);
  return { menu, tools, primary, pays, purse };
}

/** Lamps of height that a portrait board needs besides its three lines of buttons and the menu's three of tickets. */
const PORTRAIT_FIXED = 98;
const LEAST_TAP = 13;
/** A ticket in a portrait menu has two lines of text. */
const LEAST_TILE = 21;

function planPortrait(board: Rect, finger: number): Plan {
  const room = board.h - PORTRAIT_FIXED;
  const tap = clamp(Math.floor(Math.min(room / 3 - LEAST_TILE, room / 6)), LEAST_TAP, Math.max(LEAST_TAP, finger));
  // The tickets grow only once the chart has its height.
  const tile = clamp(Math.floor((room - 57) / 3) - tap, Math.max(LEAST_TILE, tap), 32);
  const spare = room - 3 * (tap + tile);
  const air = Math.min(4, Math.floor(spare / 30));
  const bulb = 3 + Number(spare >= 70) + Number(spare >= 120);
  // Where there is room, the last line is as tall as the gallery's badge, which then covers no control.
  const lastLine = spare >= 80 ? Math.max(LINE, finger) : LINE;
  // A ladder's cash-out takes the caption's place, so that suits a finger too, unless the chart would go flat.
  const captionHeight = Math.max(2 * LINE + 1 + air, spare >= 50 ? tap : 0);
  // Without this gap, a browser moves a touch on the last ticket's edge to the stake's key below it.
  const gap = Math.min(3, 2 * air);
  const [header, score, title, chart, caption, menu, , store, figures, ways, source] = splitDown(inset(board, 3), [
    ...[tap, 7 * bulb + 2 + air, LINE, REST, captionHeight],
    ...[3 * tile, gap, tap, LINE + air, tap, lastLine],
  ]);
  const [ladder, beside] = splitAcross(menu, [REST, 51]);
  const strips = [
    { rect: ways, ids: [...CALL, 'board', 'live'], boxed: true },
    { rect: beside, ids: LADDER, boxed: true, withLadder: true },
    { rect: splitAcross(header, [REST, 100])[1], ids: ['autoplay', 'help', 'more'], boxed: true },
  ];
  const slots = { header, score, chart, caption, title, source, ladder, ...planDesk(menu, store, figures) };
  return { ...slots, playOn: beside, strips, rules: [], tap };
}

/** A phone on its side has the portrait's parts in two columns. The controls are on the left, clear of the gallery's badge. */
function planSideways(board: Rect, finger: number): Plan {
  const page = inset(board, 3, 1);
  const tap = clamp(Math.floor((page.h - 13) / 8), LEAST_TAP, finger);
  // Without this gap, a browser moves a touch on the first row's edge to the button above it.
  const [header, , body] = splitDown(page, [tap, 3, REST]);
  const [desk, , stage] = splitAcross(body, [Math.max(154, Math.floor(body.w * 0.42)), 8, REST]);
  const [menu, store, figures] = splitDown(desk, [6 * tap, tap, REST]);
  const [score, title, chart, caption, source] = splitDown(stage, [33, LINE, REST, Math.max(tap, 21), LINE]);
  const [, ways, sheets] = splitAcross(header, [56, REST, 105]);
  const [ladder, below] = splitDown(menu, [REST, tap]);
  const strips = [
    { rect: ways, ids: [...CALL, 'board', 'live', 'autoplay'], boxed: true },
    { rect: below, ids: LADDER, boxed: true, withLadder: true },
    { rect: sheets, ids: SHEETS, boxed: true },
  ];
  const slots = { header, score, chart, caption, title, source, ladder, ...planDesk(menu, store, figures) };
  return { ...slots, playOn: below, strips, rules: [], tap };
}

/** Each shape's smallest and largest board. In between, the chart and the rows take the extra lamps. */
const SHAPES = {
  landscape: { least: [256, 152], most: [340, 200], plan: planLandscape },
  upright: { least: [224, 240], most: [290, 350], plan: planUpright },
  portrait: { least: [160, 200], most: [230, 440], plan: planPortrait },
};

/** A landscape screen that is no taller than this, and has enough lamps across, is a phone on its side. */
const SIDEWAYS = { height: 440, leastCols: 320, mostCols: 400 };

function shapeOf({ width, height }: Viewport): keyof typeof SHAPES {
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
  const cramped = () => height / pitch < PORTRAIT_FIXED + 6 * fingerAt(pitch);
  while (shape === 'portrait' && cramped() && pitch - 1 >= 1.5 * viewport.pixelRatio) pitch--;

  const cols = Math.max(least[0], Math.floor(width / pitch));
  const rows = Math.max(least[1], Math.floor(height / pitch));
  const isSideways = shape === 'landscape' && viewport.height <= SIDEWAYS.height && cols >= SIDEWAYS.leastCols;
  const w = Math.min(cols, isSideways ? SIDEWAYS.mostCols : most[0]);
  const h = Math.min(rows, most[1]);
  const board = { x: (cols - w) >> 1, y: (rows - h) >> 1, w, h };
  const planned = (isSideways ? planSideways : plan)(board, fingerAt(pitch));
  return { shape: isSideways ? 'sideways' : shape, cols, rows, pitch, board, ...planned };
}
