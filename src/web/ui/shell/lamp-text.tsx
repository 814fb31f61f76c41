import { GLYPH_HEIGHT, glyphOf } from '../../cabinet/render/font.ts';

/** This decimal point is heavier than the font's full stop, which is easy to miss in an amount. */
const POINT = {
  width: 2,
  dots: [
    [0, 5],
    [1, 5],
    [0, 6],
    [1, 6],
  ],
};

/** A lamp is a stroke of no length with round ends. */
const lampAt = (x: number, y: number) => `M${x + 0.5} ${y + 0.5}h0`;

/** A short text in scoreboard lamps, `--lamp-pitch` apart and in the current colour. It shrinks to fit its place. */
export function LampText({ text }: { text: string }) {
  let lit = '';
  let width = -1;
  for (const character of text.toUpperCase()) {
    const glyph = character === '.' ? POINT : glyphOf(character);
    for (const [x, y] of glyph.dots) lit += lampAt(width + 1 + x, y);
    width += 1 + glyph.width;
  }
  return (
    <span className="lamp-text">
      <svg
        viewBox={`0 0 ${width} ${GLYPH_HEIGHT}`}
        style={{ width: `calc(${width} * var(--lamp-pitch, 3px))` }}
        aria-hidden="true"
      >
        <path d={lit} />
      </svg>
      <span className="spoken-only">{text}</span>
    </span>
  );
}
