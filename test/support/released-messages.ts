import { readFileSync } from 'node:fs';

/** For each kind of table, what a client of the first release `sent` to that release's service, and what it `received`. */
export const RELEASED = JSON.parse(
  readFileSync(new URL('../fixtures/socket-messages-v1.json', import.meta.url), 'utf8'),
);

function fieldsOf(value, path: string): string[] {
  if (value === null || typeof value !== 'object') return [`${path}: ${value === null ? 'null' : typeof value}`];
  const step = (key: string) => (Array.isArray(value) ? '[]' : `.${key}`);
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, path + step(key)));
}

/** The fields of `released` that none of `messages` has with the same type, such as `view.view.round: number`. */
export function missingFields(released, messages): string[] {
  const fields = (list) => new Set<string>(list.flatMap((message) => fieldsOf(message, message.type)));
  const present = fields(messages);
  return [...fields(released)].filter((field) => !present.has(field) && !field.endsWith(': null'));
}
