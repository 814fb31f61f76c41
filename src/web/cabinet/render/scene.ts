import { listingOf } from '../../../sdk/replay/paytable.ts';
import { drawChart, STRIKE_MS } from './chart.ts';
import { drawKeycap, drawPlate, drawPrimary, drawRow, drawSwitch, drawUnsold } from './controls.ts';
import type { Face } from './face.ts';
import { burstsFor, drawFireworks, fireworksMs } from './fireworks.ts';
import { CENTRE, Frame, LEFT, RIGHT } from './frame.ts';
import { lamp, SOCKET } from './inks.ts';
import type { Layout } from './layout.ts';
import { placeBoard } from './placement.ts';
import { inset, type Rect } from './rect.ts';
import { drawScore } from './score.ts';
import { drawSheet } from './sheet.ts';
import { LINE, wrapWithin } from './text.ts';
import { drawWordmark } from './wordmark.ts';

export interface Scene {
  readonly frame: Frame;
  readonly wordmark: Rect;
  /** A later moment will look different even if the face stays the same. */
  readonly moving: boolean;
}

/** A boxed message that grows upwards from the caption, over the chart if it must. */
function drawNotice(frame: Frame, { caption, score }: Layout, headline: Face['headline'], notice: string): void {
  const bottom = caption.y + caption.h - 1;
  const lines = wrapWithin(notice, caption.w - 6, Math.floor((bottom - score.y - 5) / LINE) - 1);
  const h = (lines.length + 1) * LINE + 5;
  const box = { ...caption, y: bottom - h, h };
  frame.fill(box, SOCKET);
  frame.outline(box, lamp('amber', 2));
  [headline, ...lines].forEach((line, index) => {
    const slot = { ...inset(box, 3), y: box.y + 3 + index * LINE, h: LINE };
    frame.write(slot, line, lamp('amber', index === 0 ? 4 : 3), CENTRE);
  });
}

function drawCaption(frame: Frame, { caption }: Layout, face: Face): void {
  const banner = { ...caption, h: Math.min(13, (caption.h - 10) | 1) };
  const won = face.verdict === 'won';
  if (won) drawPlate(frame, banner, face.headline);
  else frame.write(inset(banner, 1), face.headline, lamp(face.claim, 4), CENTRE);
  frame.write({ ...caption, y: banner.y + banner.h + 1, h: 8 }, face.caption, lamp('amber', won ? 4 : 3), CENTRE);
}

function drawDesk(frame: Frame, layout: Layout, face: Face): void {
  const { rows, tools, primary, switches } = placeBoard(face, layout);
  const sideBySide = layout.pays.y === layout.purse.y;
  if (layout.title.h > 0) frame.write(inset(layout.title, 3), face.title, lamp('amber', 4), CENTRE);
  if (layout.shape !== 'portrait') frame.write(inset(layout.header, 1), face.tagline, lamp('amber', 3), RIGHT);
  for (const row of rows) drawRow(frame, row);
  face.unsold.forEach((name, index) => {
    const { rect } = rows[0];
    drawUnsold(frame, { ...rect, y: rect.y + (rows.length + index) * rect.h }, name);
  });
  for (const tool of tools) (tool.label === tool.key ? drawKeycap : drawSwitch)(frame, tool);
  drawPrimary(frame, primary, !face.beats && face.claim === 'green');
  frame.write(inset(layout.pays, 1), face.pays, lamp(face.claim, 3), sideBySide ? LEFT : CENTRE);
  frame.write(inset(layout.purse, 1), face.purse, lamp('amber', 4), sideBySide ? RIGHT : CENTRE);
  frame.write(inset(layout.source, 1), face.source, lamp('amber', 2));
  for (const { x, y, w } of layout.rules) frame.line([x, y], [x + w - 1, y], lamp('amber', 1));
  for (const control of switches) drawSwitch(frame, control);
}

/** The whole picture at the time `now`. With `still`, for reduced motion, nothing flashes or flies. */
export function composeScene(face: Face, layout: Layout, now: number, still: boolean): Scene {
  const frame = new Frame(layout.cols, layout.rows);
  const wordmark = drawWordmark(frame, layout);
  if (face.sheet) {
    const rest = drawSheet(frame, layout, face.sheet);
    if (rest.h >= 60) drawChart(frame, { ...rest, h: Math.min(rest.h, 110) }, face, false);
    return { frame, wordmark, moving: false };
  }

  const elapsed = still ? Number.POSITIVE_INFINITY : now - face.changedAt;
  const { count, paths } = listingOf(face.bet);
  const bursts = burstsFor(paths / count);
  const striking = !face.verdict && Boolean(face.beats?.length) && elapsed < STRIKE_MS;
  const celebrating = face.verdict === 'won' && elapsed < fireworksMs(bursts);

  drawScore(frame, layout.score, face);
  if (celebrating) drawFireworks(frame, layout.chart, bursts, elapsed);
  drawChart(frame, layout.chart, face, striking);
  if (face.notice) drawNotice(frame, layout, face.headline, face.notice);
  else drawCaption(frame, layout, face);
  drawDesk(frame, layout, face);
  return { frame, wordmark, moving: striking || celebrating };
}
