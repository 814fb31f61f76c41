import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_RECORD_BYTES, RecordSplitter } from '../../../src/cli/record-splitter.ts';

function split(text, size = text.length) {
  const splitter = new RecordSplitter();
  const pieces = [];
  for (let at = 0; at < text.length; at += size) pieces.push(...splitter.push(text.slice(at, at + size)));
  return [...pieces, ...splitter.end()];
}

describe('splitting records', () => {
  it('finds the same records in every layout, however the text is cut', () => {
    const records = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), { minLength: 1, maxLength: 4 });
    const layouts = fc.constantFrom(
      (all) => all.map((one) => JSON.stringify(one)).join('\n'),
      (all) => `\r\n${all.map((one) => JSON.stringify(one)).join('\r\n\r\n')}\r\n`,
      (all) => all.map((one) => JSON.stringify(one, null, 2)).join('\n'),
      (all) => JSON.stringify(all),
      (all) => JSON.stringify(all, null, '\t'),
    );
    const property = fc.property(records, layouts, fc.integer({ min: 1, max: 40 }), (all, layout, size) => {
      expect(split(layout(all), size).map(({ text }) => JSON.parse(text))).toEqual(JSON.parse(JSON.stringify(all)));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('loses only the broken record, and names its line', () => {
    const pieces = split('{"a":1}\r\nhello {}\r\n\r\n{"a":"lost quote}\r{"a":[1,\n{"a":2}\n{"a":');
    expect(pieces).toEqual([
      { line: 1, text: '{"a":1}' },
      { line: 2, fault: expect.stringContaining('must be a JSON object') },
      { line: 4, fault: expect.stringContaining('cut off') },
      { line: 5, fault: expect.stringContaining('cut off') },
      { line: 6, text: '{"a":2}' },
      { line: 7, fault: expect.stringContaining('cut off') },
    ]);
  });

  it('refuses a record as soon as it passes 1 MB, and goes on after it', () => {
    const splitter = new RecordSplitter();
    expect(splitter.push(`{"a":"${'é'.repeat(MAX_RECORD_BYTES / 2)}`)).toEqual([
      { line: 1, fault: 'The record is over the limit of 1 MB.' },
    ]);
    expect(splitter.push('more"}\n{}')).toEqual([{ line: 2, text: '{}' }]);
    expect(split(`{"a":"${'x'.repeat(MAX_RECORD_BYTES - 8)}"}`)[0].text).toHaveLength(MAX_RECORD_BYTES);
  });
});

describe('an array of records', () => {
  const stray = { line: 1, fault: expect.stringContaining('must be a JSON object') };
  const record = { line: 1, text: '{}' };

  it.each(['null', '12.5', '"a, \\"{b}]"', '[true]'])('loses only its item %s', (item) => {
    for (const size of [1, 100]) expect(split(`[{},${item},{},${item}]`, size)).toEqual([record, stray, record, stray]);
  });

  it.each(['[{},', '[{}', '[[{}]'])('%s is cut off', (text) => {
    expect(split(text)).toEqual([record, { line: 1, fault: 'The file is cut off: its array has no closing bracket.' }]);
  });

  it('gives one error for a record that lost its opening brace', () => {
    expect(split('["a":1,"b":[2,3]},\n{}]')).toEqual([stray, { line: 2, text: '{}' }]);
  });

  it('is not opened by stray text with a bracket in it', () => {
    expect(split('[INFO] one, {} [two\n{}')).toEqual([stray, { line: 2, text: '{}' }]);
  });

  it('is refused as soon as it lies more than 64 deep', () => {
    expect(split(`${'['.repeat(64)}{}${']'.repeat(64)}`)).toEqual([record]);
    expect(new RecordSplitter().push('['.repeat(1000))).toEqual([
      { line: 1, fault: 'The input is nested deeper than the limit of 64 levels.' },
    ]);
  });
});
