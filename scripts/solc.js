#!/usr/bin/env node
// Gives the compiler from npm the two commands that forge expects of a native one, so that forge downloads nothing.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import solc from 'solc';

function readImport(name) {
  try {
    return { contents: readFileSync(createRequire(import.meta.url).resolve(name), 'utf8') };
  } catch {
    return { error: `${name} is not installed.` };
  }
}

if (process.argv.includes('--version')) {
  console.log(`Version: ${solc.version()}`);
} else {
  const input = JSON.parse(await text(process.stdin));
  // A remapping would be recorded in the metadata and change the code hash, so imports keep the names that Hardhat uses.
  input.settings.remappings = [];
  console.log(solc.compile(JSON.stringify(input), { import: readImport }));
}
