import { readFileSync } from 'node:fs';

/** The lines of test/vectors/NAME.jsonl. */
export function readVectors(name) {
  const text = readFileSync(new URL(`../vectors/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
