import type { Control, Face } from './face.ts';
import type { Layout } from './layout.ts';
import { clamp, REST, type Rect, splitAcross, splitDown } from './rect.ts';
import { choose, LINE, widthOf } from './text.ts';

/** A control and its box. The lamps are drawn in that box and the DOM element covers it, so they cannot drift apart. */
export type Placed<Kind extends Control = Control> = Kind & { readonly rect: Rect };

const MENU_ROWS = 6;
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
 * line were a moment before, so a late press there decides nothing.
 */
function placeOffer({ menu, tools, primary, tap }: Layout) {
  const store = { ...tools, w: primary.x + primary.w - tools.x, h: primary.y + primary.h - tools.y };
  const line = Math.max(tap, menu.h / MENU_ROWS);
  if (store.x > menu.x) {
    const [cash, on, end] = splitDown(menu, [REST, line, line]);
    return { cash, on, end, text: store };
  }
  const desk = { ...menu, h: store.y + store.h - menu.y };
  const [cash, on, end, text] = splitDown(desk, [
    clamp(Math.min(menu.h, desk.h - 30) - 2 * line, 23, 44),
    line,
    line,
    REST,
  ]);
  return { cash, on, end, text };
}

/** A ladder stays in sight at its break. The cash-out takes the caption's place, and the words that of the stake and purse. */
function placeLadderOffer({ caption, playOn, tools, primary, purse }: Layout, hasEnd: boolean) {
  const [on, end] =
    playOn.w > 4 * playOn.h
      ? splitAcross(playOn, [REST, hasEnd ? playOn.w >> 1 : 0])
      : splitDown(playOn, [REST, hasEnd ? playOn.h >> 1 : 0]);
  const y = playOn.y === tools.y ? primary.y : tools.y;
  return { cash: caption, on, end, text: { x: tools.x, y, w: purse.x + purse.w - tools.x, h: purse.y + purse.h - y } };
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
  const movesTools = layout.shape !== 'landscape' && (again !== null || face.tools[0]?.id === 'skip');
  const switches = layout.strips.flatMap(({ rect, ids, packed, boxed, withLadder }, index) => {
    if (face.ladder ? offer && ids.includes('risk') : withLadder) return [];
    const named = face.switches.filter(({ id, tucked }) => !tucked && ids.includes(id));
    const controls = movesTools && index === 0 ? face.tools : named;
    if (rect.h > rect.w) return line(stack(controls, rect, rect.h / controls.length), boxed);
    return line((packed ? pack : spread)(controls, rect), boxed);
  });
  const rows: Placed<Shown['rows'][number]>[] = face.rows.map((row, index) => ({
    ...row,
    rect: menuBox(layout, index),
  }));

  if (offer) {
    const { cash, on, end, text } = face.ladder ? placeLadderOffer(layout, offer.end !== null) : placeOffer(layout);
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
