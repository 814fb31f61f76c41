import { drawButton, drawRow } from './controls.ts';
import type { Sheet } from './face.ts';
import { type Frame, RIGHT } from './frame.ts';
import { lamp } from './inks.ts';
import type { Layout } from './layout.ts';
import { placeSheet, setParagraphs } from './placement.ts';
import { inset, REST, type Rect, splitDown } from './rect.ts';
import { LINE, widthOf } from './text.ts';

/** A field that scrolls to keep its caret in view. */
function drawEntry(frame: Frame, rect: Rect, { text, caret, selected }: NonNullable<Sheet['entry']>): void {
  const room = inset(rect, 4);
  let first = 0;
  while (widthOf(text.slice(first, caret)) > room.w - 2) first++;
  let end = text.length;
  while (widthOf(text.slice(first, end)) > room.w) end--;
  const shown = text.slice(first, end);
  if (selected) frame.fill({ ...inset(rect, 3, 2), w: widthOf(shown) + 2 }, lamp('green', 2));
  frame.outline(rect, lamp('green', 3));
  const { y } = frame.write(room, shown, lamp('green', 4));
  frame.fill({ x: room.x + widthOf(text.slice(first, caret)) + 1, y: y - 1, w: 1, h: 9 }, lamp('amber', 4));
}

/** Draws a sheet, and returns the room left under it. */
export function drawSheet(frame: Frame, layout: Layout, sheet: Sheet): Rect {
  const { entry, rows, text, actions } = placeSheet(sheet, layout);
  frame.write(inset(layout.header, 1), sheet.title.toUpperCase(), lamp('amber', 4), RIGHT);
  for (const action of actions) drawButton(frame, action);
  if (sheet.entry) drawEntry(frame, entry, sheet.entry);
  for (const row of rows) drawRow(frame, row);
  const { lines, height } = setParagraphs(sheet, text.w);
  for (const { line, ink, top } of lines) {
    const slot = { ...text, y: text.y + top, h: Math.min(LINE, text.h - top) };
    frame.write(slot, line, lamp(ink, ink === 'amber' ? 3 : 4));
  }
  return splitDown(text, [height + LINE, REST])[1];
}
