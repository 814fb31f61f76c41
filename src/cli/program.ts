import { Command, CommanderError } from 'commander';
import { RuleError } from '../sdk/errors.ts';
import audit from './commands/audit.ts';
import paytable from './commands/paytable.ts';
import play from './commands/play.ts';
import { recordCommands } from './commands/records.ts';
import blackjackStudy from './commands/simulate/blackjack.ts';
import mintingStudy from './commands/simulate/minting.ts';
import pokerStudy from './commands/simulate/poker.ts';
import regimeStudy from './commands/simulate/regime.ts';
import verify from './commands/verify.ts';
import { EXIT_REFUSED, EXIT_USAGE, UsageError } from './exit.ts';
import { printable } from './output.ts';

/** Every command throws where it would exit, so that the status is chosen in one place. */
function group(name: string, description: string, commands: Command[]): Command {
  const parent = new Command(name).description(description).exitOverride();
  for (const command of commands) parent.addCommand(command.exitOverride());
  return parent;
}

export async function run(args: string[]): Promise<void> {
  const studies = [pokerStudy, blackjackStudy, mintingStudy, regimeStudy];
  const simulate = group('simulate', 'run a seeded strategy or economy study', studies);
  const commands = [play, paytable, ...recordCommands, verify, audit, simulate];
  const program = group('replay-casino', 'Play, work out and check the games of Replay.', commands);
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
