import type { Control, Face, Row, Sheet } from './face.ts';
import type { Layout } from './layout.ts';
import { clamp, inset, REST, type Rect, splitAcross, splitDown } from './rect.ts';
import { choose, LINE, widthOf, wrap } from './text.ts';

/** A control and its box. The lamps are drawn in that box and the DOM element covers it, so they cannot drift apart. */
export type Placed<Kind extends Control = Control> = Kind & { readonly rect: Rect };

const MENU_ROWS = 6;
const PACKED_GAP = 7;
/** Labels any closer read as one phrase. */
const SPREAD_GAP = 6;

/** Shares a line among controls in step with their labels. The boxes touch, so no tap falls between two. */
function spread<Kind extends Control>(controls: readonly Kind[], rect: Rect): Placed<Kind>[] {
  const widthsWithin = (most: number) => controls.map(({ label }) => widthOf(choose(label, most)));
  const spareAfter = (widths: number[]) => widths.reduce((left, width) => left - width, rect.w);
  const fullest = widthsWithin(rect.w);
  const widths = spareAfter(fullest) >= SPREAD_GAP * controls.length ? fullest : widthsWithin(0);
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

/** The stake's ends stay put while its figure changes, so a finger can keep tapping them. */
function placeTools<Kind extends Control>(tools: readonly Kind[], rect: Rect): Placed<Kind>[] {
  if (tools[1]?.id !== 'stake') return spread(tools, rect);
  const end = clamp(rect.h + 2, 13, 22);
  return splitAcross(rect, [end, REST, end]).map((box, index) => ({ ...tools[index], rect: box }));
}

function stack<Kind extends Row>(rows: readonly Kind[], { x, y, w }: Rect, h: number): Placed<Kind>[] {
  return rows.map((row, index) => ({ ...row, rect: { x, y: y + index * h, w, h } }));
}

export function placeBoard<Shown extends Face>(face: Shown, layout: Layout) {
  return {
    rows: stack<Shown['rows'][number]>(face.rows, layout.menu, layout.menu.h / MENU_ROWS),
    tools: placeTools(face.tools, layout.tools),
    primary: { ...face.primary, rect: layout.primary },
    switches: layout.strips.flatMap(({ rect, ids, packed }) => {
      const controls = face.switches.filter(({ id }) => ids.includes(id));
      return (packed ? pack : spread)(controls, rect);
    }),
  };
}

const PARAGRAPH_GAP = 4;

/** A sheet's paragraphs as lines, each with its distance from the top of the text. */
export function setParagraphs({ paragraphs }: Sheet, width: number) {
  let height = 0;
  const lines = paragraphs.flatMap(({ text, ink }) => {
    const top = height + PARAGRAPH_GAP;
    const broken = wrap(text, width);
    height = top + broken.length * LINE;
    return broken.map((line, index) => ({ line, ink, top: top + index * LINE }));
  });
  return { lines, height };
}

/** Sheets start at the top, where a phone's keyboard does not cover them, and end clear of the gallery's badge. */
export function placeSheet(sheet: Sheet, layout: Layout) {
  const page = inset(layout.board, 4, 2);
  const textHeight = setParagraphs(sheet, page.w).height + PARAGRAPH_GAP;
  const top = layout.header.y + layout.header.h + 2 - page.y;
  const lines = sheet.rows.length + (sheet.entry ? 2 : 1);
  const line = clamp(Math.floor((page.h - top - textHeight) / lines), 10, Math.max(14, layout.menu.h / MENU_ROWS));
  const entryHeight = sheet.entry ? line : 0;
  const [, actions, entry, list, text] = splitDown(page, [top, line, entryHeight, line * sheet.rows.length, REST]);
  return { entry, text, rows: stack(sheet.rows, list, line), actions: spread(sheet.actions, actions) };
}
