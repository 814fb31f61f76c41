import { MINTING_CASES, type MintingOptions, studyMinting } from '../../../studies/economy/minting.ts';
import { formatEstimate } from '../../../studies/sample.ts';
import { wholeNumber } from '../../options.ts';
import { formatTable, toJson } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { type StudyOptions, studyCommand } from './command.ts';

export function describeMinting({ seed, players, hours, cases }: ReturnType<typeof studyMinting>): string {
  const rows = cases.map(({ economy, volatility, timer, rounding, printed, luck }) => [
    economy,
    volatility,
    ...[timer, rounding, printed, luck].map((estimate) => formatEstimate(estimate)),
  ]);
  return [
    `Jbits per player and hour, with 95% intervals (${players} players a row, ${hours} h each, seed ${seed})`,
    formatTable([['economy', 'bp', 'timer', 'rounding', 'printed', 'luck'], ...rows]),
  ].join('\n\n');
}

export default studyCommand('minting', 'how many jbits an hour the market and the recovery timer print together')
  .option('--players <number>', 'players in each row', wholeNumber(2, 1_000_000), 200)
  .option('--hours <number>', 'hours that each plays', wholeNumber(1, 10_000), 4)
  .action((options: StudyOptions & MintingOptions) => {
    const progress = startProgress('minting', MINTING_CASES.length * options.players);
    const result = studyMinting(options, progress);
    progress.finish();
    console.log(options.json ? toJson(result) : describeMinting(result));
  });
