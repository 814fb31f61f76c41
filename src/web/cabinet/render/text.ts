import { GLYPHS, glyphOf } from './font.ts';

/** Lamps from one line of text to the next. */
export const LINE = 9;

/** One thing to say, or several ways to say it with the fullest first. */
export type Wording = string | readonly string[];

export function widthOf(text: string): number {
  let width = -1;
  for (const character of text) width += glyphOf(character).width + 1;
  return width;
}

/** The fullest wording that fits, or else the last. */
export function choose(wording: Wording, width: number): string {
  if (typeof wording === 'string') return wording;
  return wording.find((option) => widthOf(option) <= width) ?? wording[wording.length - 1];
}

/** Text from outside in the board's own characters: capitals, no accents, and `?` for the rest. */
export function transliterate(text: string): string {
  const plain = text.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toUpperCase();
  return plain.replace(/[^A-Z\d ]/gu, (character) => (GLYPHS.has(character) ? character : '?'));
}

/** Breaks at spaces, and inside a word only when it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  const lines = [''];
  for (const word of text.split(' ')) {
    const line = lines[lines.length - 1];
    if (line) {
      if (widthOf(`${line} ${word}`) <= width) lines[lines.length - 1] += ' ';
      else lines.push('');
    }
    for (const character of word) {
      if (widthOf(lines[lines.length - 1] + character) > width) lines.push('');
      lines[lines.length - 1] += character;
    }
  }
  return lines;
}

/** A host's message can be any length. What does not fit in `most` lines is cut, behind an ellipsis. */
export function wrapWithin(text: string, width: number, most: number): string[] {
  const lines = wrap(text, width);
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), `${lines[most - 1].slice(0, -3)}…`];
}
