import { DECK_51, DECK_52 } from '../../../studies/blackjack/rounds.ts';
import { RUN, returnOfBasicStrategy, worthOfInformation } from '../../../studies/blackjack/study.ts';
import { seededRandom } from '../../../studies/random.ts';
import { formatEstimate } from '../../../studies/sample.ts';
import { wholeNumber } from '../../options.ts';
import { formatTable, toJson } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { type StudyOptions, studyCommand } from './command.ts';

/** Paired rounds vary far less than single ones, so information needs fewer of them. */
const INFORMATION_SHARE = 0.1;

function study({ seed, json, rounds: asked }: StudyOptions & { rounds: number }): void {
  const rounds = Math.ceil(asked / RUN) * RUN;
  const pairedRounds = Math.round(rounds * INFORMATION_SHARE);
  const progress = startProgress('Playing', 2 * rounds + pairedRounds);
  const decks = [DECK_51, DECK_52].map((deck) => ({
    cards: deck.length,
    percent: returnOfBasicStrategy(deck, rounds, seededRandom(seed, `deck ${deck.length}`), progress),
  }));
  const information = worthOfInformation(DECK_51, pairedRounds, seededRandom(seed, 'information'), progress);
  progress.finish();

  const text = [
    `Basic strategy on one spot: ${rounds} rounds a deck, seed ${seed}, 95% intervals`,
    formatTable([
      ['Deck', "Player's gain, % of the stake"],
      ...decks.map(({ cards, percent }) => [`${cards} cards`, formatEstimate(percent)]),
    ]),
    `What one purchase brings in before its price, in jbits: ${pairedRounds} rounds on 51 cards`,
    formatTable([
      ['Bought', 'Price', ...information[0].byStake.map(({ stake }) => `Stake ${stake}`)],
      ...information.map(({ buyer, price, byStake }) => [
        buyer,
        price,
        ...byStake.map(({ worth }) => formatEstimate(worth, 3)),
      ]),
    ]),
  ];
  console.log(json ? toJson({ seed, rounds, decks, pairedRounds, information }) : text.join('\n\n'));
}

export default studyCommand('blackjack', 'the return of basic strategy, and what information is worth')
  .option('--rounds <number>', 'rounds on each deck', wholeNumber(10_000, 1_000_000_000), 1_000_000)
  .action(study);
