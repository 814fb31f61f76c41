import { existsSync, readdirSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { EXIT_USAGE, UsageError } from './exit.ts';

async function group(parent: Command, folder: string): Promise<Command> {
  const url = new URL(`./${folder}/`, import.meta.url);
  for (const file of existsSync(url) ? readdirSync(url) : []) {
    const { default: command }: { default: Command } = await import(new URL(file, url).href);
    parent.addCommand(command.exitOverride());
  }
  return parent.exitOverride();
}

export async function run(argv: string[]): Promise<void> {
  const program = await group(
    new Command('replay-casino').description('Play, work out and check the games of Replay.'),
    'commands',
  );
  program.addCommand(
    await group(new Command('simulate').description('run a seeded strategy or economy study'), 'studies'),
  );
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof UsageError) console.error(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    const askedForHelp = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = askedForHelp ? 0 : EXIT_USAGE;
  }
}
