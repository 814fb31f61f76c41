import { MalformedInputError } from '../../sdk/errors.ts';

// Matches every string in valid JSON; the colon marks those that are keys.
const STRING = /"((?:[^"\\]|\\.)*)"(\s*:)?/g;

/** `JSON.parse`, but a field that is given twice is refused instead of being read as its last value. */
export function parseRecord(text: string): unknown {
  let record: object;
  try {
    record = JSON.parse(text);
  } catch (error) {
    throw new MalformedInputError(`The record is not valid JSON: ${(error as Error).message}.`);
  }
  const isFlat = text.indexOf('{', 1) < 0;
  const keys = isFlat ? [...text.matchAll(STRING)].filter(([, , colon]) => colon).map(([, key]) => key) : [];
  if (keys.length > Object.keys(record).length) {
    throw new MalformedInputError(`The record gives "${keys.find((key, index) => keys.indexOf(key) < index)}" twice.`);
  }
  return record;
}
