import { loserPoints, POINTS } from '../../../sdk/replay/board.ts';
import type { Face } from './face.ts';
import { GLYPH_HEIGHT, glyphOf } from './font.ts';
import { CENTRE, type Frame } from './frame.ts';
import { type Lamp, lamp } from './inks.ts';
import type { Rect } from './rect.ts';
import { widthOf } from './text.ts';

const NAME_WIDTH = widthOf('HOME');

/** A cluster of lamps that reads as one large round bulb. An unlit one shows only its cold filament. */
function bulbOf(size: number, lit: boolean): { x: number; y: number; ink: Lamp }[] {
  const across = size > 4 ? size - 1 : size;
  const middle = (across - 1) / 2;
  const lamps = [];
  for (let y = 0; y < across; y++) {
    for (let x = 0; x < across; x++) {
      const out = Math.sqrt((x - middle) ** 2 + (y - middle) ** 2) - across / 2;
      if (lit && out < 0.4) lamps.push({ x, y, ink: lamp('amber', out < -0.1 ? 4 : across < 5 ? 3 : 2) });
      else if (out < -1) lamps.push({ x, y, ink: lamp('amber', 1) });
    }
  }
  return lamps;
}

function drawBulb(frame: Frame, left: number, top: number, bulb: ReturnType<typeof bulbOf>): void {
  for (const { x, y, ink } of bulb) frame.set(left + x, top + y, ink);
}

/** A block of 5 x 7 bulbs. A tens digit is only ever a 1, which needs just the middle three columns. */
function drawNumber(frame: Frame, x: number, y: number, size: number, value: number, hasTens: boolean): void {
  const [on, off] = [bulbOf(size, true), bulbOf(size, false)];
  const drawDigit = (left: number, digit: string, from: number, to: number) => {
    const lit = new Set(glyphOf(digit).dots.map(([col, row]) => 5 * row + col));
    for (let row = 0; row < GLYPH_HEIGHT; row++) {
      for (let col = from; col <= to; col++) {
        drawBulb(frame, left + (col - from) * size, y + row * size, lit.has(5 * row + col) ? on : off);
      }
    }
  };
  if (hasTens) drawDigit(x, value > 9 ? '1' : ' ', 1, 3);
  drawDigit(x + (hasTens ? 4 * size : 0), String(value % 10), 0, 4);
}

/** The final score, or the running one during a replay. HOME is on the left. */
export function drawScore(frame: Frame, rect: Rect, { bet, homeWon, beats }: Face): void {
  const final = { winnerPoints: POINTS - loserPoints(bet.board), loserPoints: loserPoints(bet.board) };
  const now = beats ? (beats.at(-1) ?? { winnerPoints: 0, loserPoints: 0 }) : final;
  const size = Math.min(Math.floor(rect.h / GLYPH_HEIGHT), Math.floor((rect.w - 2 * NAME_WIDTH - 6) / 18));
  const tens = final.winnerPoints > 9;
  const y = rect.y + ((rect.h - GLYPH_HEIGHT * size) >> 1);
  const width = (tens ? 18 : 14) * size;
  const left = rect.x + ((rect.w - width) >> 1);
  const dash = left + (tens && homeWon ? 10 : 6) * size;
  const flank = Math.min(left - rect.x - 2, NAME_WIDTH + 4 * size);

  for (const x of [dash, dash + size]) drawBulb(frame, x, y + 3 * size, bulbOf(size, true));
  for (const [name, won, digitsAt, nameAt] of [
    ['HOME', homeWon, left, left - flank - 2],
    ['AWAY', !homeWon, dash + 3 * size, left + width + 2],
  ] as const) {
    drawNumber(frame, digitsAt, y, size, won ? now.winnerPoints : now.loserPoints, won && tens);
    const plate = { x: nameAt, y: y + 3 * size + (size >> 1) - 9, w: flank, h: 9 };
    frame.write(plate, name, lamp('amber', won ? 4 : 3), CENTRE);
    const target = `OF ${won ? final.winnerPoints : final.loserPoints}`;
    const standing = beats && beats.length < POINTS ? [target, target.slice(3)] : won ? 'WON' : 'LOST';
    frame.write({ ...plate, y: plate.y + 9 }, standing, lamp('amber', 3), CENTRE);
  }
}
