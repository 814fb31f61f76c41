import { MalformedInputError } from './errors.ts';

/** The first field that one object has twice, in text that is valid JSON. */
function repeatedField(json: string): string | undefined {
  const open: Set<string>[] = [];
  let lastString = '';
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '{') open.push(new Set());
    else if (character === '}') open.pop();
    else if (character === '"') {
      const start = at++;
      while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
      lastString = json.slice(start, at + 1);
    } else if (character === ':') {
      const [fields, field] = [open[open.length - 1], JSON.parse(lastString)];
      if (fields.has(field)) return field;
      fields.add(field);
    }
  }
  return undefined;
}

/** `JSON.parse`, but a field that is given twice is refused instead of being read as its last value. */
export function parseStrictJson(text: string, what: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new MalformedInputError(`The ${what} is not valid JSON: ${(error as Error).message}.`);
  }
  const field = repeatedField(text);
  if (field === undefined) return value;
  throw new MalformedInputError(`The ${what} gives ${JSON.stringify(field.slice(0, 40))} twice.`);
}
