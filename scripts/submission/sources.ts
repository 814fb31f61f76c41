import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** A quoted relative path. Solidity, TypeScript, CSS and HTML all name the files that they load in this way. */
const RELATIVE_PATH = /(?<=['"])\.\.?\/[\w./-]+\.\w+(?=['"])/g;

/**
 * The text of the entry files and of all that they load, by path from the project's root.
 * A file in `replacements` is taken from there, so what only the original loads is left out.
 */
export function collectSources(entries: string[], replacements: Record<string, string>): Map<string, string> {
  const sources = new Map<string, string>();
  const visit = (path: string) => {
    if (sources.has(path) || !existsSync(path)) return;
    const text = replacements[path] ?? readFileSync(path, 'utf8');
    sources.set(path, text);
    for (const name of text.match(RELATIVE_PATH) ?? []) visit(posix.join(posix.dirname(path), name));
  };
  entries.forEach(visit);
  return sources;
}
