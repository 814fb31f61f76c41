import { describe, expect, it } from 'vitest';
import { customBet, describeBet, PAYTABLE } from '../../../../src/sdk/replay/index.ts';
import { naiveWins } from '../../../support/paths.ts';
import { anyBet, forAll, leadOf, PATHS, winningPaths } from './support/tickets.ts';

const named = (text, scores) => text.match(/\d+-\d+/g).some((score) => scores.includes(score));
const leads = (scores) => scores.map(leadOf);

/** What each kind of clause means to a reader, who thinks of all 13 points unless told otherwise. */
const MEANINGS = [
  [/^the points fall in any order$/, () => true],
  [/^the (winner|loser) scores first$/, (scores, side) => scores[0] === (side === 'winner' ? '1-0' : '0-1')],
  [/^the winner is never behind$/, (scores) => Math.min(...leads(scores)) >= 0],
  [/^the winner (never )?falls (\d) behind$/, (scores, never, by) => Math.min(...leads(scores)) <= -by !== !!never],
  [
    /^the winner (never )?leads by (\d+)( before the last point)?$/,
    (scores, never, by, early) => Math.max(...leads(scores.slice(0, early ? 12 : 13))) >= by !== !!never,
  ],
  [
    /^the score is (never tied|tied at some point) after 0-0$/,
    (scores, how) => leads(scores).includes(0) !== (how === 'never tied'),
  ],
  [/^the score is never ([\d, -]+(?: or [\d-]+)?)$/, (scores, list) => !named(list, scores)],
  [/^the score passes through at least one of ([\d, -]+ and [\d-]+)$/, (scores, list) => named(list, scores)],
  [
    /^the score passes through ((?:[\d, -]|or|then)+)$/,
    (scores, route) => {
      const points = route.split(', then ').map((stop) => scores.findIndex((score) => named(stop, [score])));
      return points.every((point, index) => point >= (points[index - 1] ?? 0));
    },
  ],
];

/** The paths of which the sentence is true. A menu ticket's name must mean the same as the words before it. */
function read(sentence, board) {
  const clauses = sentence
    .toLowerCase()
    .slice(0, -1)
    .split(/; and |; |, and /);
  return clauses.reduce((paths, clause) => {
    const [, words, ticket] = /^(.*?)(?: \((.*)\))?$/.exec(clause);
    const [pattern, holds] = MEANINGS.find(([pattern]) => pattern.test(words));
    const parts = pattern.exec(words).slice(1);
    const kept = paths.filter(({ scores }) => holds(scores, ...parts));
    if (ticket) expect(masks(kept)).toBe(masks(paths.filter(({ mask }) => naiveWins(ticket, mask))));
    return kept;
  }, PATHS[board]);
}

const masks = (paths) => paths.map(({ mask }) => mask).join();

describe("a ticket's sentence", () => {
  it('is true of exactly the paths on which it wins', () => {
    forAll(
      [anyBet],
      (bet) => void expect(masks(read(describeBet(bet), bet.board))).toBe(masks(winningPaths(bet))),
      400,
    );
  });

  it('names each menu ticket in one clause', () => {
    for (const bet of PAYTABLE) expect(describeBet(bet)).toMatch(new RegExp(`^[\\w ]+ \\(${bet.ticket}\\)\\.$`));
  });

  it.each([
    [{}, 'The points fall in any order.'],
    [{ reach: 2 }, 'The points fall in any order.'],
    [{ through: ['3-3'] }, 'The score passes through 3-3.'],
    [{ through: ['5-5', '2-2', '3-1'] }, 'The score passes through 3-1 or 2-2, then 5-5.'],
    [{ never: ['4-4', '2-0'] }, 'The score is never 2-0 or 4-4.'],
    [{ never: ['0-1'] }, 'The winner scores first.'],
    [{ reach: 5 }, 'The winner leads by 5.'],
    [{ reach: 3 }, 'The winner leads by 3 before the last point.'],
    [{ reach: -5 }, 'The winner falls 5 behind.'],
    [{ reach: 0 }, 'The score is tied at some point after 0-0.'],
    [{ never: ['1-1', '2-2', '3-3', '4-4', '5-5'] }, 'The score is never tied after 0-0.'],
    [{ never: ['0-3', '1-4', '2-5'] }, 'The winner never falls 3 behind.'],
    [{ anyOf: ['0-2', '4-0', '5-5'] }, 'The score passes through at least one of 0-2, 4-0 and 5-5.'],
    [{ from: 'two-down', through: ['5-5'] }, 'The winner falls 2 behind (two-down), and the score passes through 5-5.'],
    [
      { from: 'struck-first', reach: 4, never: ['3-3'] },
      'The loser scores first (struck-first); the winner leads by 4; and the score is never 3-3.',
    ],
    [{ through: ['3-3'], never: ['4-3', '3-4'] }, 'The score passes through 3-3, and the score is never 4-3 or 3-4.'],
  ])('for %j reads as a person would say it', (marks, sentence) => {
    expect(describeBet(customBet({ board: '8-5', ...marks }))).toBe(sentence);
  });

  it.each([
    [{ through: ['3-3'], never: ['5-0', '0-5'] }, 'The score passes through 3-3.'],
    [{ anyOf: ['0-1', '0-2', '0-3'] }, 'The loser scores first (struck-first).'],
    [{ anyOf: ['0-4', '1-5', '0-5'] }, 'The winner falls 4 behind (four-down).'],
    [{ anyOf: ['5-0', '6-1', '7-2', '8-3', '7-0'] }, 'The winner leads by 5.'],
    [{ never: ['0-1', '1-2', '2-3', '3-4', '4-5', '1-4'] }, 'The winner is never behind (never-behind).'],
    [{ board: '11-2', through: ['0-2'] }, 'The winner falls 2 behind (two-down).'],
  ])('for %j leaves out what makes no difference, and finds the lead or the menu ticket', (marks, sentence) => {
    expect(describeBet(customBet({ board: '8-5', ...marks }))).toBe(sentence);
  });
});
