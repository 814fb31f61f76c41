import type { Row } from './face.ts';
import { CENTRE, type Frame, RIGHT } from './frame.ts';
import { HOODED, lamp } from './inks.ts';
import type { Placed } from './placement.ts';
import { inset, type Rect } from './rect.ts';
import { type Wording, widthOf } from './text.ts';

/** Tall boxes keep a lamp clear above and below, so that neighbours do not touch. */
function faceOf(rect: Rect): Rect {
  return rect.h > 13 ? inset(rect, 0, 1) : { ...rect, h: Math.max(11, rect.h) };
}

/** A label with the letter of its key at full brightness and underlined. */
export function drawSwitch(frame: Frame, { rect, label, key, disabled, on, bright }: Placed): void {
  const written = frame.write(rect, label, lamp('amber', disabled ? 1 : on || bright ? 4 : 2), CENTRE);
  const at = written.text.indexOf(key);
  if (at < 0) frame.misprints.push(`${written.text} does not show its key ${key}`);
  const letter = { ...written, x: written.x + widthOf(written.text.slice(0, at)) + 1, w: widthOf(key) };
  frame.write(letter, key, lamp('amber', disabled ? 2 : 4));
  frame.fill({ ...letter, y: letter.y + 8, h: 1 }, lamp('amber', disabled ? 1 : 2));
}

export function drawButton(frame: Frame, control: Placed): void {
  if (control.rect.h > 13) frame.outline(inset(control.rect, 1, 1), lamp('amber', control.disabled ? 1 : 2));
  drawSwitch(frame, { ...control, bright: true });
}

/** The stake's - and +: the label is the key. */
export function drawKeycap(frame: Frame, { rect, key }: Placed): void {
  const cap = faceOf(rect);
  frame.outline(cap, lamp('amber', 2));
  frame.write(cap, key, lamp('amber', 4), CENTRE);
}

/** Dark letters on solid green. Only one thing on the board has it: BET, or a win. */
export function drawPlate(frame: Frame, rect: Rect, label: Wording): void {
  frame.plate(rect, lamp('green', 3));
  frame.outline(rect, lamp('green', 4));
  frame.write(inset(rect, 2), label, HOODED, CENTRE);
}

export function drawPrimary(frame: Frame, { rect, label, disabled }: Placed, solid: boolean): void {
  const button = faceOf(rect);
  if (solid && !disabled) {
    drawPlate(frame, button, label);
    return;
  }
  if (!disabled) frame.plate(button, lamp('amber', 1));
  frame.outline(button, lamp('amber', disabled ? 1 : 4));
  frame.write(inset(button, 2), label, lamp('amber', disabled ? 2 : 4), CENTRE);
}

function textBoxOf(row: Rect): Rect {
  return inset(faceOf(row), row.h > 15 ? 5 : 3);
}

export function drawUnsold(frame: Frame, row: Rect, name: string): void {
  const text = textBoxOf(row);
  frame.write(inset(text, 9), name, lamp('amber', 1));
  frame.write(text, '--', lamp('amber', 1), RIGHT);
}

export function drawRow(frame: Frame, { rect, key, label, figure, ink, selected, disabled }: Placed<Row>): void {
  const box = faceOf(rect);
  const text = textBoxOf(rect);
  const half = text.w >> 1;
  const dimmed = disabled && !selected;
  if (selected) {
    frame.plate(box, lamp(ink, 1));
    frame.outline(box, lamp(ink, 3));
  } else if (rect.h > 15) frame.outline(box, lamp(ink, 1));
  frame.write(text, key, lamp(ink, selected ? 3 : dimmed ? 1 : 2));
  const price = frame.write({ ...text, x: text.x + text.w - half, w: half }, figure, lamp(ink, dimmed ? 2 : 4), RIGHT);
  const room = { ...text, x: text.x + 9, w: price.x - text.x - 11 };
  const name = frame.write(room, label, lamp(ink, selected ? 4 : dimmed ? 2 : 3));
  for (let x = price.x - 4; x > name.x + name.w + 2; x -= 3) frame.set(x, name.y + 6, lamp(ink, selected ? 2 : 1));
}
