import * as v from 'valibot';
import { countSchema, signedSchema } from '../schema.ts';
import { returnedTo } from './hand.ts';
import { netOf, type Round } from './round.ts';

export const tallySchema = v.object({ net: signedSchema, won: countSchema });

/** A player's cents against the house over finished rounds, information included, and the hands they won. */
type Tally = v.InferOutput<typeof tallySchema>;

export const NO_TALLY: Tally = { net: 0, won: 0 };

/** Counts a spot's part in a round, if that round is over. */
export function addToTally(tally: Tally, round: Round, spot: number): Tally {
  if (round.turn !== null) return tally;
  const won = round.spots[spot].filter((hand) => returnedTo(hand, round.dealer) > hand.stake);
  return { net: tally.net + netOf(round, spot), won: tally.won + won.length };
}
