import { Command } from 'commander';
import { wholeNumber } from '../../options.ts';

export interface StudyOptions {
  readonly seed: number;
  readonly json?: boolean;
}

/** A subcommand of `simulate`, with the options that every study takes. */
export function studyCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--seed <number>', 'the same seed gives the same figures', wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
    .option('--json', 'print JSON');
}
