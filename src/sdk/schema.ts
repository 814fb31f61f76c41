import * as v from 'valibot';
import type { Hex } from './bytes.ts';
import { MalformedInputError } from './errors.ts';

/** Parses data at a boundary. The error names `what`, the field and the cause. */
export function parseWith<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  if (field === null) throw new MalformedInputError(`Bad ${what}: ${issue.message}.`);
  throw new MalformedInputError(
    `Bad ${what}: "${field}" ${issue.input === undefined ? 'is missing' : `is wrong (${issue.message})`}.`,
  );
}

/** `JSON.parse` for what one program sends another. What a person saved or pasted goes to `parseStrictJson`. */
export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new MalformedInputError(`Bad ${what}: it is not JSON.`);
  }
}

/** A string that `read` turns into a value. What `read` throws becomes the field's fault. */
export function textSchema<Value>(read: (text: string) => Value, expected: string) {
  return v.pipe(
    v.string(expected),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return read(dataset.value);
      } catch (error) {
        addIssue({ message: (error as Error).message.slice(0, -1) });
        return NEVER;
      }
    }),
  );
}

export const signedSchema = v.pipe(v.number(), v.safeInteger());
/** A whole number, 0 or more. */
export const countSchema = v.pipe(signedSchema, v.minValue(0));

/** 32 bytes of hex in any letter case, read as lower case. */
export const wordSchema = v.pipe(
  v.string('must be a string of 0x and 64 hex digits'),
  v.trim(),
  v.regex(/^0x[0-9a-f]{64}$/i, 'must be 0x and 64 hex digits'),
  v.transform((text) => text.toLowerCase() as Hex),
);

const WHOLE = 'must be a whole number, 0 or more, in a string of digits if it is above 2^53';

/** A whole number given as a decimal string or a safe integer. */
export const bigintSchema = v.pipe(
  v.union(
    [
      v.pipe(v.string(), v.trim(), v.regex(/^\d{1,100}$/, WHOLE)),
      v.pipe(v.number(), v.safeInteger(WHOLE), v.minValue(0, WHOLE)),
    ],
    WHOLE,
  ),
  v.transform((digits) => BigInt(digits)),
);
