import type { Paragraph } from './face.ts';
import type { Frame } from './frame.ts';
import { lamp } from './inks.ts';
import type { Rect } from './rect.ts';
import { LINE, wrap, wrapWithin } from './text.ts';

export const PARAGRAPH_GAP = 4;

/** The height of paragraphs that are set in full, each with a gap above it. */
export function heightOf(paragraphs: readonly Paragraph[], width: number): number {
  return paragraphs.reduce((height, { text }) => height + PARAGRAPH_GAP + wrap(text, width).length * LINE, 0);
}

/**
 * Sets what fits in a box, the most important paragraph first. Where room is short the gaps go, then later paragraphs,
 * and last of all the end of the first. Returns the paragraphs that were cut or left out.
 */
export function drawParagraphs(frame: Frame, box: Rect, paragraphs: readonly Paragraph[]): Paragraph[] {
  const gap = heightOf(paragraphs, box.w) <= box.h ? PARAGRAPH_GAP : 0;
  let top = 0;
  return paragraphs.filter(({ text, ink }, index) => {
    const room = Math.floor((box.h - top - gap) / LINE);
    const isCut = wrap(text, box.w).length > room;
    if (isCut && index > 0) return true;
    top += gap;
    for (const line of wrapWithin(text, box.w, room)) {
      frame.write({ ...box, y: box.y + top, h: LINE }, line, lamp(ink, ink === 'amber' ? 3 : 4));
      top += LINE;
    }
    return isCut;
  });
}
