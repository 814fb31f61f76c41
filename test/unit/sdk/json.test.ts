import { expect, it } from 'vitest';
import { parseStrictJson } from '../../../src/sdk/json.ts';

it.each([
  ['{"wager": 1, "note": "\\"wager\\":", "wager": 2}', 'The record gives "wager" twice.'],
  ['{"a": {"b": 1}, "c": [{"b": 1, "b": 2}]}', 'The record gives "b" twice.'],
  ['{"a": {"b": 1}, "\\u0061": 2}', 'The record gives "a" twice.'],
  ['{"a": "x", "a": "x"}', 'The record gives "a" twice.'],
  ['{"__proto__": {}, "__proto__": {}}', 'The record gives "__proto__" twice.'],
  ['{"a": 1} 2', 'The record is not valid JSON'],
  ["{'wager': 1}", 'The record is not valid JSON'],
])('refuses %s', (text, message) => {
  expect(() => parseStrictJson(text, 'record')).toThrow(message);
});

it('takes one name in different objects, and braces and colons inside strings', () => {
  const value = { a: { a: '}"a":\\' }, b: [{ a: '{' }, { a: ':' }] };
  expect(parseStrictJson(JSON.stringify(value), 'record')).toEqual(value);
});

it('keeps the names that every object inherits as plain fields', () => {
  const value = parseStrictJson('{"__proto__": {"wager": 1}, "constructor": 2}', 'record');
  expect([Object.keys(value), value.wager]).toEqual([['__proto__', 'constructor'], undefined]);
});

it.each([
  ['{"a":', '}'],
  ['[', ']'],
])('takes 64 levels of %s, and refuses the 65th without reading on', (open, close) => {
  const deepest = `${open.repeat(64)}1${close.repeat(64)}`;
  expect(JSON.stringify(parseStrictJson(deepest, 'record'))).toBe(deepest);
  expect(() => parseStrictJson(`${open.repeat(65)}?`, 'record')).toThrow(
    'The record is nested deeper than the limit of 64 levels.',
  );
});
