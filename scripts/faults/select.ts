import { readFileSync } from 'node:fs';
import { keccak256, toWord } from '../../src/sdk/bytes.ts';
import { type Fault, faultsAt } from './fault.ts';
import { soliditySites } from './solidity-sites.ts';
import { SUITES } from './suites.ts';
import { typescriptSites } from './typescript-sites.ts';

const SOURCES = [...new Set(SUITES.flatMap(({ sources }) => sources))];

/** The faults that any filter names: part of a path, with `:LINE` after it or not. No filters name them all. */
export function findFaults(filters: readonly string[]): Fault[] {
  const wanted = (filters.length > 0 ? filters : ['']).map((filter) => filter.split(':'));
  const files = SOURCES.filter((file) => wanted.some(([part]) => file.includes(part)));
  const sitesOf = typescriptSites(files.filter((file) => file.endsWith('.ts')));
  const faults = files.flatMap((file) => {
    const source = readFileSync(file, 'utf8');
    return faultsAt(file, source, file.endsWith('.ts') ? sitesOf(file) : soliditySites(source));
  });
  const named = wanted.map(([part, line], index) => {
    const found = faults.filter((fault) => fault.file.includes(part) && (!line || fault.line === Number(line)));
    if (found.length === 0) throw new Error(`"${filters[index]}" names no fault site in the money code.`);
    return found;
  });
  return [...new Set(named.flat())];
}

/** So many of the items, in their order. A larger sample with the same seed contains the smaller. */
export function sample<Item>(items: readonly Item[], size: number, seed: number): Item[] {
  const lots = items.map((_, index) => keccak256(toWord(seed), toWord(index)));
  const drawn = new Set(lots.toSorted().slice(0, size));
  return items.filter((_, index) => drawn.has(lots[index]));
}
