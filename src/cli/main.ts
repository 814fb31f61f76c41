#!/usr/bin/env node
import { EXIT_USAGE } from './exit.ts';
import { run } from './program.ts';

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop listening early, which is no failure.
  if (code === 'EPIPE') process.exit();
  console.error(`error: Cannot write the output: ${code === 'ENOSPC' ? 'the disk is full' : message}.`);
  process.exit(EXIT_USAGE);
});

await run(process.argv.slice(2));
