import type { Control, Face } from './face.ts';
import type { Layout } from './layout.ts';
import { clamp, REST, type Rect, splitAcross, splitDown } from './rect.ts';
import { choose, LINE, widthOf } from './text.ts';

/** A control and its box. The lamps are drawn in that box and the DOM element covers it, so they cannot drift apart. */
export type Placed<Kind extends Control = Control> = Kind & { readonly rect: Rect };

const MENU_ROWS = 6;
/** The height of a line of text on a plate, inside a row of bulbs. */
const LEAST_CASH = 19;
const PACKED_GAP = 7;
/** Labels any closer read as one phrase. */
const SPREAD_GAP = 6;

/** Shares a line among controls in step with their labels. The boxes touch, so no tap falls between two. */
export function spread<Kind extends Control>(controls: readonly Kind[], rect: Rect): Placed<Kind>[] {
  const widths = controls.map(({ label }) => widthOf(choose(label, rect.w)));
  const spareAfter = (taken: number[]) => taken.reduce((left, width) => left - width, rect.w);
  // Labels give way to shorter wordings from the right, so the first keeps its fullest for longest.
  for (let index = controls.length - 1; index >= 0 && spareAfter(widths) < SPREAD_GAP * controls.length; ) {
    const shorter = widthOf(choose(controls[index].label, widths[index] - 1));
    if (shorter < widths[index]) widths[index] = shorter;
    else index--;
  }
  const spare = spareAfter(widths);
  const boxes = splitAcross(
    rect,
    widths.map((width, index) => (index === widths.length >> 1 ? REST : width + Math.floor(spare / widths.length))),
  );
  return controls.map((control, index) => ({ ...control, rect: boxes[index] }));
}

function pack<Kind extends Control>(controls: readonly Kind[], rect: Rect): Placed<Kind>[] {
  const w = controls.reduce((sum, { label }) => sum + widthOf(choose(label, 0)) + PACKED_GAP, 0);
  return spread(controls, { ...rect, x: rect.x + rect.w - w + 2, w });
}

/** The keys at the ends stay put while the figure between them changes, so a finger can keep tapping them. */
export function placeBetweenKeys<Kind extends Control>(controls: readonly Kind[], rect: Rect): Placed<Kind>[] {
  const keyWidth = ({ label }: Control) =>
    controls.length > 3 ? widthOf(choose(label, 0)) + 5 : clamp(rect.h + 2, 13, 22);
  const widths = controls.map((control, index) => (index === controls.length >> 1 ? REST : keyWidth(control)));
  return splitAcross(rect, widths).map((box, index) => ({ ...controls[index], rect: box }));
}

export function stack<Kind extends Control>(rows: readonly Kind[], { x, y, w }: Rect, h: number): Placed<Kind>[] {
  return rows.map((row, index) => ({ ...row, rect: { x, y: y + index * h, w, h } }));
}

/** The box of a ticket of the menu. A portrait board sets them in two columns, which leaves the chart its height. */
export function menuBox({ menu, shape }: Layout, index: number): Rect {
  const columns = shape === 'portrait' ? 2 : 1;
  // Without a gap between the columns, a browser moves a touch on one's edge to the other.
  const [w, h] = [Math.floor((menu.w + 2) / columns) - 2, (columns * menu.h) / MENU_ROWS];
  return { x: menu.x + (index % columns) * (w + 2), y: menu.y + Math.floor(index / columns) * h, w, h };
}

/** The odds of the longest shot take a line from the chart, except on a portrait board, whose last line is free. */
export function placeChart({ longShot }: Face, { chart, source, shape }: Layout) {
  if (!longShot || shape === 'portrait') return { chart, longShot: source };
  const [above, below] = splitDown(chart, [LINE + 1, REST]);
  return { chart: below, longShot: above };
}

/** The keys that halve and double the stake are left to its sheet where the line is too short for them. */
function placeTools<Kind extends Control>(tools: readonly Kind[], { tools: rect, shape }: Layout): Placed<Kind>[] {
  // Of a verdict's three tools this line holds two. A round can also be watched again from the log.
  if (!tools.some(({ id }) => id === 'stake')) return spread(tools.slice(-2), rect);
  return placeBetweenKeys(shape === 'landscape' ? tools : tools.slice(1, -1), rect);
}

/**
 * The three choices at a break, and the words that explain them. The words lie where the main button and the stake's
 * line are before and after, so a late press decides nothing and bets nothing. A ladder stays in sight: its cash-out
 * takes the caption's place.
 */
function placeOffer(layout: Layout, { ladder }: Face, hasEnd: boolean) {
  const { caption, playOn, menu, tools, purse, tap, shape, strips } = layout;
  const foot = shape === 'portrait' ? strips[0].rect : purse;
  const store = { ...tools, w: foot.x + foot.w - tools.x, h: foot.y + foot.h - tools.y };
  if (ladder) {
    const [split, length] = playOn.w > 4 * playOn.h ? [splitAcross, playOn.w] : [splitDown, playOn.h];
    const [on, end] = split(playOn, [REST, hasEnd ? length >> 1 : 0]);
    return { cash: caption, on, end, text: store };
  }
  const line = Math.max(tap, menu.h / MENU_ROWS);
  if (store.x > menu.x) {
    const [cash, on, end] = splitDown(menu, [REST, line, line]);
    return { cash, on, end, text: store };
  }
  const desk = { ...menu, h: store.y + store.h - menu.y };
  const cashHeight = clamp(Math.min(menu.h, desk.h - 4 * LINE) - 2 * line, LEAST_CASH, 44);
  const [cash, on, end, text] = splitDown(desk, [cashHeight, line, line, REST]);
  return { cash, on, end, text };
}

/** A placed control, and how its lamps are drawn. */
export type Styled<Kind extends Control = Control> = Placed<Kind> & {
  readonly style: 'label' | 'dotted' | 'boxed' | 'keycap' | 'main' | 'cash';
};

/** Every control of the board but the menu's rows, in the order in which Tab reaches them. */
export function placeBoard<Shown extends Face>(face: Shown, layout: Layout) {
  type Kind = Shown['primary'];
  const { offer, card, again } = face;
  const styled = (style: Styled['style'], control: Kind | null | undefined, rect: Rect): Styled<Kind>[] =>
    control ? [{ ...control, rect, style }] : [];
  const line = (controls: Placed<Kind>[], boxed?: boolean) =>
    controls.flatMap((control, index) =>
      styled(boxed ? 'boxed' : index > 0 ? 'dotted' : 'label', control, control.rect),
    );

  // Only a landscape board has room for two main buttons. On the others BET AGAIN takes the tools' place, and they move
  // to the first strip. So does the skip control, or a late press of it would bet.
  const skips = face.tools[0]?.id === 'skip';
  const movesTools = layout.shape !== 'landscape' && (again !== null || skips);
  const switches = layout.strips.flatMap(({ rect, ids, packed, boxed, withLadder }, index) => {
    // The controls that choose the next bet can do nothing at a break, which needs their room.
    if (withLadder ? offer || !face.ladder : offer && index === 0) return [];
    const named = face.switches.filter(({ id, tucked }) => !tucked && ids.includes(id));
    const controls = movesTools && index === 0 ? face.tools : named;
    const room =
      skips && movesTools && rect.y === layout.playOn.y && index === 0
        ? { ...rect, w: layout.playOn.x - rect.x }
        : rect;
    if (rect.h > rect.w) return line(stack(controls, rect, rect.h / controls.length), boxed);
    return line((packed ? pack : spread)(controls, room), boxed);
  });
  const rows: Placed<Shown['rows'][number]>[] = face.rows.map((row, index) => ({
    ...row,
    rect: menuBox(layout, index),
  }));

  if (offer) {
    const { cash, on, end, text } = placeOffer(layout, face, offer.end !== null);
    const choices = [
      ...styled('cash', offer.cash, cash),
      ...styled('main', face.primary, on),
      ...styled('boxed', offer.end, end),
    ];
    return { rows, text, controls: [...choices, ...switches] };
  }

  const [text, back] = splitDown(layout.menu, [REST, card?.back ? layout.tap : 0]);
  const tools = placeTools(movesTools ? [] : face.tools, layout).flatMap((tool, index, all) => {
    const isKey = all.length > 1 && all[all.length >> 1].id === 'stake';
    return styled(isKey && tool.id !== 'stake' ? 'keycap' : isKey || index === 0 ? 'label' : 'dotted', tool, tool.rect);
  });
  const [left, , right] = splitAcross(layout.primary, [REST, 2, 44]);
  const mains = [
    ...styled('main', again, movesTools ? layout.tools : left),
    ...styled('main', face.primary, again && !movesTools ? right : layout.primary),
  ];
  return { rows, text, controls: [...styled('boxed', card?.back, back), ...tools, ...mains, ...switches] };
}
