import { RIEMANN_VERSION } from '../../../sdk/poker/riemann/riemann.ts';
import { playMatch } from '../../../studies/poker/match.ts';
import { OPPONENTS } from '../../../studies/poker/opponents.ts';
import { seededRandom } from '../../../studies/random.ts';
import { formatEstimate } from '../../../studies/sample.ts';
import { wholeNumber } from '../../options.ts';
import { formatTable, toJson } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { type StudyOptions, studyCommand } from './command.ts';

interface Options extends StudyOptions {
  readonly hands: number;
  readonly seats?: number;
}

function run({ seed, json, hands, seats }: Options): void {
  const sizes = seats === undefined ? [2, 3, 4, 5] : [seats];
  const opponents = Object.entries(OPPONENTS);
  const progress = startProgress('Playing', opponents.length * sizes.length * hands);
  const rows = opponents.map(([name, opponent]) =>
    sizes.map((seats) => {
      const deals = Math.ceil(hands / seats);
      const random = seededRandom(seed, `${name}:${seats}`);
      const jbitsPerHand = playMatch({ opponent, seats, deals, random }, () => progress.advance(hands / deals));
      return { opponent: name, seats, hands: deals * seats, jbitsPerHand };
    }),
  );
  progress.finish();

  if (json) {
    console.log(toJson({ seed, riemannVersion: RIEMANN_VERSION, results: rows.flat() }));
    return;
  }
  console.log(`Riemann's return in jbits a hand, with 95% intervals (${hands} hands a figure, seed ${seed})\n`);
  const header = ['Every other seat', ...sizes.map((size) => (size === 2 ? 'heads-up' : `${size} seats`))];
  const body = rows.map((row) => [row[0].opponent, ...row.map((cell) => formatEstimate(cell.jbitsPerHand))]);
  console.log(formatTable([header, ...body]));
}

export default studyCommand('poker', "measure Riemann's return against simple players, at 2 to 5 seats")
  .option('--hands <number>', 'hands for each figure', wholeNumber(200, 100_000_000), 20_000)
  .option('--seats <number>', 'only this size of table', wholeNumber(2, 5))
  .action(run);
