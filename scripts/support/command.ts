import { Command, InvalidArgumentError } from 'commander';
import * as v from 'valibot';
import { BaseError, HttpRequestError } from 'viem';
import { EXIT_REFUSED, EXIT_USAGE } from '../../src/cli/exit.ts';

/** The command line of an npm script. A wrong call ends with status 2, as it does in `replay-casino`. */
export function scriptCommand(script: string, description: string): Command {
  return new Command(`npm run ${script} --`)
    .description(description)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_USAGE));
}

/** A commander parser that takes what the schema takes. */
export function parsedBy<Output>(schema: v.GenericSchema<unknown, Output>) {
  return (text: string) => {
    const result = v.safeParse(schema, text);
    if (result.success) return result.output;
    throw new InvalidArgumentError(`It ${result.issues[0].message}.`);
  };
}

export function describeError(error: unknown): string {
  if (error instanceof HttpRequestError && error.status === undefined)
    return 'The node cannot be reached. Is it running at that address?';
  // viem's full message repeats the RPC address, which often holds an access key.
  return error instanceof BaseError ? `${error.shortMessage} ${error.details ?? ''}`.trim() : (error as Error).message;
}

/** Runs a script's command. If it fails, the script ends with the cause and status 1. */
export async function runScript(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    console.error(describeError(error));
    process.exitCode = EXIT_REFUSED;
  }
}

export function stopOnSignal(stop: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => stop().finally(() => process.exit()));
}
