import { POINTS } from '../../../sdk/replay/board.ts';
import { cellsAlong, leadAt } from '../../../sdk/replay/scores.ts';
import type { Control, Row } from './face.ts';
import { CENTRE, type Frame, type Point, RIGHT } from './frame.ts';
import { HOODED, type Lamp, lamp } from './inks.ts';
import type { Placed } from './placement.ts';
import { inset, type Rect } from './rect.ts';
import { type Wording, widthOf } from './text.ts';

/** Tall boxes keep a lamp clear above and below, so that neighbours do not touch. */
function faceOf(rect: Rect): Rect {
  return rect.h > 13 ? inset(rect, 0, 1) : { ...rect, h: Math.max(11, rect.h) };
}

type Written = ReturnType<Frame['write']>;

/** Finds the key in a label that has been written, and underlines it if it is a letter. */
export function underlineKey(frame: Frame, written: Written, { key, keyless }: Control, ink: Lamp): Rect | null {
  if (keyless) return null;
  // A key that starts a word is easier to see than one inside a word.
  const initial = ` ${written.text}`.indexOf(` ${key}`);
  const at = initial < 0 ? written.text.indexOf(key) : initial;
  if (at < 0) frame.misprints.push(`${written.text} does not show its key ${key}`);
  const letter = { ...written, x: written.x + widthOf(written.text.slice(0, at)) + 1, w: widthOf(key) };
  if (/[A-Z]/.test(key)) frame.fill({ ...letter, y: letter.y + 8, h: 1 }, ink);
  return letter;
}

const isLit = ({ on, muted }: Control) => on && !muted;

/** A label with the letter of its key at full brightness. */
export function drawSwitch(frame: Frame, control: Placed): void {
  const { rect, label, key, disabled, bright } = control;
  const on = isLit(control);
  const ink = on ? 'green' : 'amber';
  const written = frame.write(rect, label, lamp(ink, disabled ? 2 : on || bright ? 4 : 3), CENTRE);
  const letter = underlineKey(frame, written, control, lamp(ink, disabled ? 1 : 3));
  if (letter && !disabled) frame.write(letter, key, lamp(ink, 4));
}

/** A switch in a box of its own. */
export function drawButton(frame: Frame, control: Placed): void {
  const { rect, disabled, featured } = control;
  const box = inset(faceOf(rect), 1);
  if (featured && !disabled) frame.plate(box, lamp('amber', 1));
  frame.outline(box, lamp(isLit(control) ? 'green' : 'amber', disabled ? 1 : featured ? 4 : 2));
  drawSwitch(frame, { ...control, rect: inset(rect, 2) });
}

/** The stake's small keys: the label is the key, or starts with it. */
export function drawKeycap(frame: Frame, { rect, label }: Placed): void {
  const cap = faceOf(rect);
  frame.outline(cap, lamp('amber', 2));
  frame.write(cap, label, lamp('amber', 4), CENTRE);
}

/** Dark letters on solid green. Only one thing on the board has it: BET, CASH OUT, or a win. */
export function drawPlate(frame: Frame, rect: Rect, label: Wording): Written {
  frame.plate(rect, lamp('green', 3));
  frame.outline(rect, lamp('green', 4));
  return frame.write(inset(rect, 2), label, HOODED, CENTRE);
}

/** A large button: solid for the one that stakes or takes money, and otherwise in amber. */
export function drawMain(frame: Frame, control: Placed, solid: boolean): void {
  const { rect, label, disabled } = control;
  const button = faceOf(rect);
  if (disabled) {
    frame.outline(button, lamp('amber', 1));
    frame.write(inset(button, 2), label, lamp('amber', 2), CENTRE);
  } else if (solid) underlineKey(frame, drawPlate(frame, button, label), control, HOODED);
  else {
    frame.plate(button, lamp('amber', 1));
    frame.outline(button, lamp('amber', 4));
    underlineKey(frame, frame.write(inset(button, 2), label, lamp('amber', 4), CENTRE), control, lamp('amber', 3));
  }
}

/** A row's name goes on the first line and its figure on the second. Only a narrow, tall row has two. */
function linesOf(row: Rect): [first: Rect, second: Rect] {
  const box = faceOf(row);
  if (row.h < 21 || row.w > 120) {
    const line = inset(box, row.h > 15 ? 5 : 3);
    return [line, line];
  }
  const pitch = Math.min(10, (box.h >> 1) - 1);
  const first = { ...inset(box, 4), y: box.y + ((box.h - pitch - 7) >> 1), h: 7 };
  return [first, { ...first, y: first.y + pitch }];
}

export function drawUnsold(frame: Frame, { rect, keyless }: Placed<Row>, name: string): void {
  const [first, second] = linesOf(rect);
  frame.write(inset(first, keyless || first !== second ? 0 : 9), name, lamp('amber', 1));
  frame.write(second, '--', lamp('amber', 1), RIGHT);
}

const SKETCH_WIDTH = 2 * POINTS + 1;

/** A line in small, at two lamps a point, flattened where the box is too low for it. */
function drawSketch(frame: Frame, { x, y, h }: Rect, mask: number, ink: Lamp): void {
  const leads = cellsAlong(mask, POINTS).map(leadAt);
  const [low, high] = [Math.min(...leads), Math.max(...leads)];
  const scale = Math.min(2, (h - 1) / (high - low));
  const at = (point: number): Point => [
    x + 2 * point,
    y + Math.round((h - 1) / 2 + ((low + high) / 2 - leads[point]) * scale),
  ];
  for (let point = 0; point < POINTS; point++) frame.line(at(point), at(point + 1), ink);
}

export function drawRow(frame: Frame, row: Placed<Row>): void {
  const { rect, key, keyless, label, figure, chance, ink, selected, disabled } = row;
  const box = faceOf(rect);
  const [first, text] = linesOf(rect);
  const half = first === text ? text.w >> 1 : text.w;
  const dimmed = disabled && !selected;
  if (selected) {
    frame.plate(box, lamp(ink, 1));
    frame.outline(box, lamp(ink, 3));
  } else if (rect.h > 15) frame.outline(box, lamp(ink, 1));
  const indent = keyless ? 0 : 9;
  const nameInk = lamp(ink, dimmed ? 2 : selected || ink === 'red' ? 4 : 3);
  if (!keyless) frame.write(text, key, lamp(ink, dimmed ? 2 : 3));
  const price = frame.write({ ...text, x: text.x + text.w - half, w: half }, figure, lamp(ink, dimmed ? 2 : 4), RIGHT);
  if (first !== text) {
    frame.write(first, label, nameInk);
    if (keyless && chance) frame.write(text, chance, lamp(ink, dimmed ? 2 : 3));
    return;
  }
  const end = price.x - (row.line === undefined ? 0 : SKETCH_WIDTH + 4);
  if (row.line !== undefined) drawSketch(frame, { ...inset(box, 0, 2), x: end }, row.line, lamp('green', 4));
  const name = frame.write({ ...text, x: text.x + indent, w: end - text.x - indent - 2 }, label, nameInk);
  for (let x = end - 4; x > name.x + name.w + 2; x -= 3) frame.set(x, name.y + 6, lamp(ink, selected ? 2 : 1));
}
