import { expect, it } from 'vitest';
import { parseStrictJson } from '../../../src/sdk/json.ts';

it.each([
  ['{"wager": 1, "note": "\\"wager\\":", "wager": 2}', 'The record gives "wager" twice.'],
  ['{"a": {"b": 1}, "c": [{"b": 1, "b": 2}]}', 'The record gives "b" twice.'],
  ['{"a": {"b": 1}, "\\u0061": 2}', 'The record gives "a" twice.'],
  ["{'wager': 1}", 'The record is not valid JSON'],
])('refuses %s', (text, message) => {
  expect(() => parseStrictJson(text, 'record')).toThrow(message);
});

it('takes one name in different objects, and braces and colons inside strings', () => {
  const value = { a: { a: '}"a":\\' }, b: [{ a: '{' }, { a: ':' }] };
  expect(parseStrictJson(JSON.stringify(value), 'record')).toEqual(value);
});
