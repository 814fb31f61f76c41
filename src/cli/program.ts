import { existsSync, readdirSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { RuleError } from '../sdk/errors.ts';
import { EXIT_REFUSED, EXIT_USAGE, UsageError } from './exit.ts';
import { printable } from './output.ts';

async function group(parent: Command, folder: string): Promise<Command> {
  const url = new URL(`./${folder}/`, import.meta.url);
  for (const file of existsSync(url) ? readdirSync(url) : []) {
    const { default: command }: { default: Command } = await import(new URL(file, url).href);
    parent.addCommand(command.exitOverride());
  }
  return parent.exitOverride();
}

export async function run(args: string[]): Promise<void> {
  const program = await group(
    new Command('replay-casino').description('Play, work out and check the games of Replay.'),
    'commands',
  );
  program.addCommand(
    await group(new Command('simulate').description('run a seeded strategy or economy study'), 'studies'),
  );
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = explain(error);
  }
}

/** Prints why the program stops, and gives its exit status. */
function explain(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  if (!(error instanceof UsageError || error instanceof RuleError)) throw error;
  console.error(`error: ${printable(error.message)}`);
  return error instanceof UsageError ? EXIT_USAGE : EXIT_REFUSED;
}
