import { MalformedInputError } from './errors.ts';

const WANTED = {
  bigint: 'a bigint, such as 20n',
  number: 'a number',
  string: 'a string',
  object: 'an object',
  array: 'an array',
};

/** Refuses an argument of the wrong type by name, where JavaScript would throw a bare TypeError further in. */
export function assertType(value: unknown, type: keyof typeof WANTED, what: string): void {
  const actual = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  if (actual !== type) throw new MalformedInputError(`${what} must be ${WANTED[type]}, but its type is ${actual}.`);
}
