import * as v from 'valibot';
import { parseWith, wordSchema } from '../schema.ts';
import { cardName } from './card.ts';
import { deckRankFrom, unrankDeck } from './deck.ts';

const deckRecordSchema = v.object({ salt: wordSchema, word: wordSchema }, 'must be an object with salt and word');

/** The deck that a record of `salt` and `word` from outside comes to. */
export function deckFromRecord(input: unknown): { deckRank: string; deck: string[] } {
  const { salt, word } = parseWith(deckRecordSchema, input, 'deck record');
  const rank = deckRankFrom(salt, word);
  return { deckRank: String(rank), deck: unrankDeck(rank).map(cardName) };
}
