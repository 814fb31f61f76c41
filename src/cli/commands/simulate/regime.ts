import { REGIMES, type RegimeOptions, studyRegime } from '../../../studies/economy/regime.ts';
import { formatLevel } from '../../../studies/sample.ts';
import { wholeNumber } from '../../options.ts';
import { formatTable, toJson } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { type StudyOptions, studyCommand } from './command.ts';

export function describeRegime({ seed, populations, players, regimes }: ReturnType<typeof studyRegime>): string {
  type Figure = Exclude<keyof (typeof regimes)[number], 'regime' | 'supplyOverTime'>;
  const row = (name: string, figure: Figure, decimals = 2) => [
    `  ${name}`,
    ...regimes.map((regime) => formatLevel(regime[figure], decimals)),
  ];
  const heading = (name: string) => [name, ...regimes.map(() => '')];
  return [
    `Means with 95% intervals (${populations} populations of ${players} players, seed ${seed})`,
    formatTable([
      ['', ...regimes.map(({ regime }) => regime)],
      heading('After three calm hours'),
      row('supply, jbits a player', 'supply'),
      row('of that, in reserve', 'reserve'),
      row('circulation, an hour', 'circulation'),
      row('under 1 jbit, %', 'broke', 1),
      row('richest tenth holds, %', 'richest', 1),
      heading('Just after most are wrong'),
      row('supply, jbits a player', 'supplyAfterShock'),
      row('under 1 jbit, %', 'brokeAfterShock', 1),
      row('richest tenth holds, %', 'richestAfterShock', 1),
      heading('An hour later'),
      row('supply, jbits a player', 'supplyHourLater'),
      row('circulation, an hour', 'circulationHourLater'),
      row('under 1 jbit, %', 'brokeHourLater', 1),
    ]),
  ].join('\n\n');
}

export default studyCommand('regime', 'a zero-sum market against the reserve regime, in a population')
  .option('--populations <number>', 'independent populations in each column', wholeNumber(2, 100_000), 50)
  .option('--players <number>', 'players in each population', wholeNumber(10, 1000), 40)
  .action((options: StudyOptions & RegimeOptions) => {
    const progress = startProgress('regime', REGIMES.length * options.populations);
    const result = studyRegime(options, progress);
    progress.finish();
    console.log(options.json ? toJson(result) : describeRegime(result));
  });
