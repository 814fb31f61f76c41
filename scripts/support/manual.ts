import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The Markdown pages of a checkout or of an installed package, as paths from `folder`. */
export function pagesIn(folder: string): string[] {
  const docs = readdirSync(join(folder, 'docs')).map((file) => `docs/${file}`);
  return [...readdirSync(folder), ...docs].filter((file) => file.endsWith('.md'));
}

/** An example that reads this file needs `npm start` to be running. */
export const ADDRESSES_FILE = 'build/addresses.json';

/** Each `js` or `ts` block of the manual, with what its `console.log(...); // comments` say that it prints. */
export function examplesIn(folder: string, { needStack = false } = {}) {
  const examples = pagesIn(folder).flatMap((page) =>
    [...readFileSync(join(folder, page), 'utf8').matchAll(/^```(?:js|ts)\n(.*?)^```/gms)].map(([, source], index) => ({
      name: `${page}, example ${index + 1}`,
      source,
      prints: [...source.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`).join(''),
    })),
  );
  return examples.filter(({ source }) => source.includes(ADDRESSES_FILE) === needStack);
}
