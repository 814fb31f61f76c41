import { isLadder } from '../game/ladders.ts';
import { drawChart, STRIKE_MS } from './chart.ts';
import {
  drawButton,
  drawKeycap,
  drawMain,
  drawPlate,
  drawRow,
  drawSwitch,
  drawUnsold,
  underlineKey,
} from './controls.ts';
import { drawEditor, RIPPLE_MS } from './editor.ts';
import type { Card, Face, Paragraph, Sheet } from './face.ts';
import { burstsFor, drawFireworks, fireworksMs } from './fireworks.ts';
import { CENTRE, Frame, LEFT, RIGHT } from './frame.ts';
import { drawGraph, GRAPH_HEIGHT } from './graph.ts';
import { HOODED, lamp, SOCKET } from './inks.ts';
import { drawLadder, drawResults, isHit } from './ladder.ts';
import type { Layout } from './layout.ts';
import { drawRing } from './marks.ts';
import { drawMarquee, drawSweep, OFFER_MS } from './offer.ts';
import { drawParagraphs, heightOf } from './paragraphs.ts';
import { menuBox, placeBoard, placeChart, type Styled } from './placement.ts';
import { inset, REST, type Rect, splitDown } from './rect.ts';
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

/** At a ladder's break, the cash-out stands where the caption does. */
const isCaptionTaken = ({ offer, ladder }: Face) => offer !== null && ladder !== null;

/** A boxed message that grows upwards from the caption, over the chart if it must. */
function drawNotice(frame: Frame, { caption, score }: Layout, face: Face, notice: string): void {
  const bottom = caption.y + (isCaptionTaken(face) ? 0 : caption.h) - 1;
  const lines = wrapWithin(notice, caption.w - 6, Math.floor((bottom - score.y - 5) / LINE) - 1);
  const h = (lines.length + 1) * LINE + 5;
  const box = { ...caption, y: bottom - h, h };
  frame.fill(box, SOCKET);
  frame.outline(box, lamp('amber', 2));
  [face.headline, ...lines].forEach((line, index) => {
    const slot = { ...inset(box, 3), y: box.y + 3 + index * LINE, h: LINE };
    frame.write(slot, line, lamp('amber', index === 0 ? 4 : 3), CENTRE);
  });
}

function drawCaption(frame: Frame, { caption }: Layout, face: Face): void {
  const banner = { ...caption, h: Math.min(13, (caption.h - 10) | 1) };
  const won = face.gain > 0;
  if (won) drawPlate(frame, banner, face.headline);
  else frame.write(inset(banner, 1), face.headline, lamp(face.claim, 4), CENTRE);
  frame.write({ ...caption, y: banner.y + banner.h + 1, h: 8 }, face.caption, lamp('amber', won ? 4 : 3), CENTRE);
}

function drawControl(frame: Frame, control: Styled, face: Face, elapsed: number): void {
  const { style, rect, label, disabled } = control;
  if (style === 'cash') {
    if (disabled) drawMain(frame, control, false);
    else {
      underlineKey(frame, drawPlate(frame, inset(rect, 4, 4), label), control, HOODED);
      drawMarquee(frame, rect, elapsed);
    }
  } else if (style === 'main') drawMain(frame, control, !face.beats && face.claim === 'green');
  else if (style === 'keycap') drawKeycap(frame, control);
  else if (style === 'boxed') drawButton(frame, control);
  else drawSwitch(frame, control);
  if (style === 'dotted') frame.set(rect.x - 1, rect.y + (rect.h >> 1), lamp('amber', 3));
}

/** The words in a box, with a graph under them where there is room for it. */
function drawCard(frame: Frame, rect: Rect, { paragraphs, nets }: Card, claim: Face['claim']): void {
  const inside = inset(rect, 4, 1);
  frame.outline(inset(rect, 1), lamp(claim, 2));
  drawParagraphs(frame, inside, paragraphs);
  const [, , graph] = splitDown(inside, [heightOf(paragraphs, inside.w), 2, REST, 2]);
  if (nets && graph.h >= GRAPH_HEIGHT) drawGraph(frame, graph, nets);
}

/** Only the last paragraph, which recalls the stake, may be left out. */
function drawOffer(frame: Frame, rect: Rect, paragraphs: readonly Paragraph[]): void {
  const missing = drawParagraphs(frame, rect, paragraphs).filter((paragraph) => paragraph !== paragraphs.at(-1));
  frame.misprints.push(...missing.map(({ text }) => text));
}

function drawDesk(frame: Frame, layout: Layout, face: Face, elapsed: number): void {
  const { rows, text, controls } = placeBoard(face, layout);
  const isPhone = layout.pays.y === layout.purse.y;
  if (face.ladder)
    drawLadder(frame, layout.ladder, face.ladder, face, elapsed < STRIKE_MS && !face.verdict && !face.offer);
  if (layout.title.h > 0 && (isPhone || !face.ladder))
    frame.write(inset(layout.title, 3), face.title, lamp('amber', 4), CENTRE);
  if (!isPhone) frame.write(inset(layout.header, 1), face.tagline, lamp('amber', 3), RIGHT);
  for (const row of rows) drawRow(frame, row);
  face.unsold.forEach((name, index) => {
    drawUnsold(frame, { ...rows[0], rect: menuBox(layout, rows.length + index) }, name);
  });
  if (face.card) drawCard(frame, text, face.card, face.claim);
  if (face.offer) drawOffer(frame, inset(text, 2), face.offer.paragraphs);
  for (const control of controls) drawControl(frame, control, face, elapsed);
  frame.write(inset(layout.pays, 1), face.pays, lamp(face.claim, 3), isPhone ? LEFT : CENTRE);
  if (face.run) frame.write(inset(layout.tools, 1), face.run, lamp('amber', 4), CENTRE);
  frame.write(inset(layout.purse, 1), face.purse, lamp('amber', 4), isPhone ? RIGHT : CENTRE);
  const source = inset(layout.source, 1);
  if (face.results.length > 0) drawResults(frame, source, face.results);
  else if (!face.longShot || layout.shape !== 'portrait') frame.write(source, face.source, lamp('amber', 3));
  for (const { x, y, w } of layout.rules) frame.line([x, y], [x + w - 1, y], lamp('amber', 1));
}

/** Draws a sheet, and says whether it is moving. */
function composeSheet(frame: Frame, layout: Layout, face: Face, sheet: Sheet, elapsed: number): boolean {
  frame.write(inset(layout.header, 1), sheet.title.toUpperCase(), lamp('amber', 4), RIGHT);
  if (sheet.drawing) {
    drawEditor(frame, layout, sheet, sheet.drawing, face.homeWon, elapsed);
    return elapsed < RIPPLE_MS;
  }
  const rest = drawSheet(frame, layout, sheet);
  if (rest.h >= 60) drawChart(frame, { ...rest, h: Math.min(rest.h, 110) }, face, false);
  return false;
}

/** The whole picture at the time `now`. With `still`, for reduced motion, nothing flashes or flies. */
export function composeScene(face: Face, layout: Layout, now: number, still: boolean): Scene {
  const frame = new Frame(layout.cols, layout.rows);
  const wordmark = drawWordmark(frame, layout);
  const elapsed = still ? Number.POSITIVE_INFINITY : now - face.changedAt;
  if (face.sheet) return { frame, wordmark, moving: composeSheet(frame, layout, face, face.sheet, elapsed) };

  const bursts = burstsFor(face.gain);
  const striking = !face.verdict && !face.offer && Boolean(face.beats?.length) && elapsed < STRIKE_MS;
  const rippling = !face.verdict && !face.offer && isLadder(face.bet) && isHit(face.beats) && elapsed < RIPPLE_MS;
  const celebrating = face.gain > 0 && elapsed < fireworksMs(bursts);
  const offering = face.offer !== null && elapsed < OFFER_MS;

  drawScore(frame, layout.score, face);
  if (celebrating) drawFireworks(frame, layout.chart, bursts, elapsed);
  const { chart, longShot } = placeChart(face, layout);
  if (face.longShot) frame.write(longShot, face.longShot, lamp('amber', 3), CENTRE);
  const head = drawChart(frame, chart, face, striking);
  if (rippling) drawRing(frame, head, 5 + (9 * elapsed) / RIPPLE_MS, lamp('green', elapsed < RIPPLE_MS / 2 ? 4 : 2));
  if (offering) drawSweep(frame, layout.chart, head, elapsed);
  if (face.notice) drawNotice(frame, layout, face, face.notice);
  else if (!isCaptionTaken(face)) drawCaption(frame, layout, face);
  drawDesk(frame, layout, face, elapsed);
  return { frame, wordmark, moving: striking || rippling || celebrating || offering };
}
