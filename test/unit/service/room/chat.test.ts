import { expect, it } from 'vitest';
import { nextLine } from '../../../../src/service/room/chat.ts';

const [ann, bo] = [
  { sitting: 1, name: 'Ann' },
  { sitting: 2, name: 'Bo' },
];

it.each([
  ['<b>hi</b> & =1+1', '<b>hi</b> & =1+1'],
  [' one\r\nBo: two\u2028', 'one Bo: two'],
  ['a\u202eb\ud800', 'ab'],
  ['😀'.repeat(200), '😀'.repeat(200)],
])('keeps text as text, on one line: %#', (typed, text) => {
  expect(nextLine([], ann, typed, 7)).toEqual({ index: 0, time: 7, sitting: 1, name: 'Ann', text });
});

it.each([
  [' \n\u200b', 'A message cannot be blank.'],
  ['x'.repeat(201), 'A message has at most 200 characters.'],
])('refuses a message that is blank or too long: %#', (typed, message) => {
  expect(() => nextLine([], ann, typed, 0)).toThrow(message);
});

it('lets each seat send five messages in any ten seconds', () => {
  const lines = [];
  for (const time of [0, 1000, 2000, 3000, 4000]) lines.push(nextLine(lines, ann, 'hi', time));
  expect(() => nextLine(lines, ann, 'hi', 9999)).toThrow('5 messages in 10 seconds');
  expect(nextLine(lines, bo, 'hi', 9999).index).toBe(5);
  expect(nextLine(lines, ann, 'hi', 10_000).index).toBe(5);
});
