import { JSONParser } from '@streamparser/json';
import { MalformedInputError } from './errors.ts';

/** How many objects and arrays may lie inside one another. Deeper input could take all memory to parse. */
export const MAX_DEPTH = 64;

/** Stops at the first field that is given twice or level that is too deep, which `JSON.parse` would both accept. */
function assertUnambiguous(text: string, what: string): void {
  // A partial value is reported at each opening bracket, and at each field's name before its value is stored.
  const parser = new JSONParser({ emitPartialValues: true });
  parser.onValue = ({ key, parent, stack, partial }) => {
    if (stack.length > MAX_DEPTH) {
      throw new MalformedInputError(`The ${what} is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    }
    if (partial && typeof key === 'string' && Object.hasOwn(parent as object, key)) {
      throw new MalformedInputError(`The ${what} gives ${JSON.stringify(key.slice(0, 40))} twice.`);
    }
  };
  // Syntax errors are left to `JSON.parse`, whose messages are plainer.
  parser.onError = (error) => {
    if (error instanceof MalformedInputError) throw error;
  };
  parser.write(text);
}

/** `JSON.parse` for what a person saved or pasted. It refuses a field that is given twice, and deep nesting. */
export function parseStrictJson(text: string, what: string): unknown {
  assertUnambiguous(text, what);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new MalformedInputError(`The ${what} is not valid JSON: ${(error as Error).message}.`);
  }
}
