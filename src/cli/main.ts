#!/usr/bin/env node
import { run } from './program.ts';

// A reader such as `head` may stop listening early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

await run(process.argv.slice(2));
