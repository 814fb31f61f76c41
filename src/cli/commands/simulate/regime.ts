import { describeRegime, REGIMES, type RegimeOptions, studyRegime } from '../../../studies/economy/regime.ts';
import { wholeNumber } from '../../options.ts';
import { toJson } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { type StudyOptions, studyCommand } from './command.ts';

export default studyCommand('regime', 'a zero-sum market against the reserve regime, in a population')
  .option('--populations <number>', 'independent populations in each column', wholeNumber(2, 100_000), 50)
  .option('--players <number>', 'players in each population', wholeNumber(10, 1000), 40)
  .action((options: StudyOptions & RegimeOptions) => {
    const progress = startProgress('regime', REGIMES.length * options.populations);
    const result = studyRegime(options, progress);
    progress.finish();
    console.log(options.json ? toJson(result) : describeRegime(result));
  });
