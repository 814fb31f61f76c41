import { expect, it } from 'vitest';
import { BOARDS, pathCount } from '../../../../src/sdk/replay/board.ts';
import { rankPath } from '../../../../src/sdk/replay/path.ts';
import { dealBoard } from '../../../../src/web/cabinet/game/deal.ts';
import { paceOf } from '../../../../src/web/cabinet/game/pacing.ts';
import { FOUR_DOWN } from './support/table.ts';

/** `points` has an L for each of the loser's points. */
function lengthsOf(ticket, points) {
  const mask = [...points].reduce((bits, scorer, index) => bits | (Number(scorer === 'L') << index), 0);
  const beats = paceOf({ board: '8-5', ticket }, rankPath('8-5', mask));
  return beats.map(({ length }) => length).join(' ');
}

it('paces 8-5, path 10, four-down, with one hold and one silence', () => {
  const beats = paceOf(FOUR_DOWN, 10);
  expect(beats.map(({ length }) => length).join(' ')).toBe('150 220 320 220 320 560 500 90 90 90 90 90 90');
  expect(beats.filter(({ hold }) => hold).map(({ point, hold }) => [point, hold])).toEqual([[6, 180]]);
  expect(beats.filter(({ silent }) => silent).map(({ point }) => point)).toEqual([7]);
});

it.each([
  ['four-down', 'LLLLWWWWWWWWL', '150 220 320 560 150 150 150 150 150 150 150 150 150'],
  ['struck-first', 'WLWLWLWLWLWWW', '560 500 90 90 90 90 90 90 90 90 90 90 90'],
  ['never-behind', 'WLLLWWWWWWWLL', '320 320 560 90 90 500 90 90 90 90 90 90 90'],
  ['came-back', 'WWWWWLLLLLWWW', '220 150 150 150 560 90 90 90 90 500 90 90 90'],
])('paces %s on %s', (ticket, points, lengths) => {
  expect(lengthsOf(ticket, points)).toBe(lengths);
});

it('deals boards in proportion to their paths', () => {
  const dealt = Array.from({ length: 4082 }, (_, index) => dealBoard((index + 0.5) / 4082));
  expect(BOARDS.map((board) => dealt.filter((one) => one === board).length)).toEqual(BOARDS.map(pathCount));
});
