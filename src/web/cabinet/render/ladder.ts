import { percentText } from '../game/amounts.ts';
import { AVOIDED, type Face, type Rung } from './face.ts';
import { type Frame, RIGHT } from './frame.ts';
import { HOODED, lamp, WHITE } from './inks.ts';
import { inset, type Rect } from './rect.ts';
import { widthOf } from './text.ts';

/** Lamps from one rung to the next. */
const PITCH = { least: 8, most: 14 };

/**
 * Where a ladder has too many rungs for its box, low ones share a line, which names the least of their prizes. Those of
 * one colour, or out of reach, go together first. The top rung and the one that the hits have reached keep their own.
 */
function within(rungs: readonly Rung[], most: number, hits: number | null): readonly Rung[] {
  if (rungs.length <= most) return rungs;
  const isFree = ({ from, to }: Rung) => from !== AVOIDED && (hits === null || hits < from || hits > to);
  const pairs = [...rungs.keys()].filter((index) => index > 1 && isFree(rungs[index - 1]) && isFree(rungs[index]));
  const isAlike = (high: Rung, low: Rung) => high.ink === low.ink || high.chance + low.chance === 0;
  const index = pairs.findLast((low) => isAlike(rungs[low - 1], rungs[low])) ?? pairs[pairs.length - 1];
  const [high, low] = [rungs[index - 1], rungs[index]];
  const [least] = [low, high].sort((one, other) => Number.parseFloat(one.price) - Number.parseFloat(other.price));
  const price = least.price.replace(/\+?$/, '+');
  const shared = { from: low.from, to: high.to, chance: low.chance + high.chance, price, ink: least.ink };
  return within(rungs.toSpliced(index - 1, 2, shared), most, hits);
}

/** The last point that was struck is a hit. */
export function isHit(beats: Face['beats']): boolean {
  return (beats?.at(-1)?.hits ?? 0) > (beats?.at(-2)?.hits ?? 0);
}

/** The ladder. The rung that the hits have reached is lit, and those that are out of reach are dark. */
export function drawLadder(frame: Frame, box: Rect, ladder: readonly Rung[], face: Face, striking: boolean): void {
  const { hits, verdict } = face;
  const rungs = within(ladder, Math.floor((box.h - 2) / PITCH.least) - 1, hits);
  const pitch = Math.min(PITCH.most, Math.floor((box.h - 2) / (rungs.length + 1)));
  const top = box.y + 1 + ((box.h - pitch * (rungs.length + 1)) >> 1);
  const writeLine = (index: number, [hits, chance, price]: string[], ink: number) => {
    const line = { ...inset(box, 3), y: top + index * pitch, h: 7 };
    const middle = (line.w >> 1) + 8;
    frame.write(line, hits, ink);
    frame.write({ ...line, w: middle + (index === 0 ? 3 : 0) }, chance, ink, RIGHT);
    frame.write({ ...line, x: line.x + middle + 2, w: line.w - middle - 2 }, price, ink, RIGHT);
  };
  writeLine(0, ['HITS', 'CHANCE', 'PRIZE'], lamp('amber', 3));

  rungs.forEach(({ from, to, chance, price, ink }, index) => {
    const margin = pitch > 10 ? 2 : 1;
    const bar = { ...box, y: top + (index + 1) * pitch - margin, h: 7 + 2 * margin };
    const isHere = hits !== null && hits >= from && hits <= to;
    // The line of no prize turns red only once it is certain.
    const colour = ink === 'red' && chance < 1 && !(verdict && isHere) ? 'amber' : ink;
    if (pitch > 9) frame.line([bar.x + 2, bar.y], [bar.x + bar.w - 3, bar.y], lamp('amber', 1));
    const isPaid = isHere && verdict === 'won';
    if (isPaid) frame.plate(bar, lamp('green', 3));
    else if (isHere) {
      // A line for several numbers of hits fills from the left, so that the climb shows before the first prize.
      frame.plate(
        { ...bar, w: Math.round((bar.w * (hits - from + 1)) / (to - from + 1)) },
        lamp(colour, verdict || colour === 'red' ? 1 : 2),
      );
      if (pitch > 9) frame.outline(bar, lamp(colour, 3));
    }
    const isOpen = chance > 0 && !verdict;
    const duty = isHere || (isOpen && ink === 'green') ? 4 : isOpen ? 3 : verdict ? 2 : 1;
    const lit = isPaid
      ? HOODED
      : isHere && striking && isHit(face.beats)
        ? WHITE
        : lamp(isOpen || isHere ? colour : 'amber', duty);
    const single = `${from === AVOIDED ? '✗' : to}${isHere ? ' ◀' : ''}`;
    const range = from === to ? single : `${from}-${to}`;
    writeLine(index + 1, [range, percentText(chance), price], lit);
  });
}

/** As many of the last results as the line has room for. */
export function drawResults(frame: Frame, line: Rect, results: Face['results']): void {
  let x = line.x;
  for (const { text, ink } of results) {
    const w = widthOf(text);
    if (x + w > line.x + line.w) return;
    frame.write({ ...line, x, w }, text, lamp(ink, x === line.x ? 4 : 3));
    x += w + 7;
  }
}
