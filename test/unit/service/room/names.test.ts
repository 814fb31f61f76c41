import { describe, expect, it } from 'vitest';
import { nameProblem } from '../../../../src/sdk/table/limits.ts';
import { newNameProblem } from '../../../../src/sdk/table/names.ts';
import { tableOf } from '../../../support/play-table.ts';

/** The name that a newcomer gets beside these players. Every one must be a name that a log may hold. */
function nameGiven(name: string, ...others: string[]) {
  const table = tableOf(...others);
  expect(table.sit('newcomer', 1000, { name })).toMatchObject({ ok: true });
  const given = table.view().seats[others.length].name;
  expect(nameProblem(given)).toBeNull();
  return given;
}

describe('a name at a table', () => {
  it.each([
    'José',
    'O’Neil',
    '李雷',
    'Дмитрий',
    'محمد',
    'علی\u200cرضا',
    'श्रीदेवी',
    'ကျော်',
    'Yóu',
    'Young',
    '?',
    '👩\u200d🚀',
    '❤\ufe0f',
  ])('is kept as it is: %s', (name) => {
    expect([newNameProblem(name), nameGiven(name, 'Ann', '!')]).toEqual([null, name]);
  });

  it.each([
    ['שרה\u200f', 'שרה'],
    ['\u202aSam\u202c', 'Sam'],
    ['Jose\u0301', 'José'],
    ['Mary\u00a0 \u3000Jane', 'Mary Jane'],
    ['B\u200bo\u00ad', 'Bo'],
    [`Z${'\u0336'.repeat(20)}`, `Z${'\u0336'.repeat(5)}`],
  ])('loses what was added unseen: %j', (typed, name) => {
    expect([newNameProblem(typed), nameGiven(typed)]).toEqual([null, name]);
  });

  it.each([
    ...['\u200b', '\u3164', '\u2800\u2800', '\u200d', '\u0301', '\ufe0f'],
    ...['Riеmann', 'Rie\u200bmann', 'Rie\u200dmann', 'Riernann', 'RlEMANN', 'Ｒｉｅｍａｎｎ', '𝐑𝐢𝐞𝐦𝐚𝐧𝐧', 'R iemann.'],
    ...['You', 'YOU', 'Y0u', 'Υοu', '(you)'],
  ])('is replaced if it draws as nothing, as Riemann or as You: %j', (name) => {
    expect(nameGiven(name, 'Ann')).toBe('Player 2');
  });

  it.each([
    ['Ann', ['Ann'], 'Ann 2'],
    ['ann', ['Ann', 'Ann 2'], 'ann 3'],
    ['Аnn', ['Ann'], 'Аnn 2'],
    ['BiII', ['Bill'], 'BiII 2'],
    ['x'.repeat(24), ['x'.repeat(24)], `${'x'.repeat(22)} 2`],
    ['You', ['Player 2'], 'Player 2 2'],
  ])('is numbered if it looks like one that is there: %s', (name, others, given) => {
    expect(nameGiven(name, ...others)).toBe(given);
  });
});

it.each([
  ['\u3164\u200d', /blank/],
  [' you\u200e', /choose another name/],
  ['Rie\u200bmann', /house player/],
  ['a\u202eb', /control/],
])('a client explains %j before any jbits move', (name, problem) => {
  expect(newNameProblem(name)).toMatch(problem);
});
