import * as v from 'valibot';
import { bigintSchema } from '../schema.ts';
import { parseCard, type UnknownCardError } from './card.ts';
import { DECK_COUNT } from './deck.ts';

/** A card's name, read as a card. */
export const cardSchema = v.pipe(
  v.string('must be a card name such as "Th"'),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return parseCard(dataset.value);
    } catch (error) {
      addIssue({ message: (error as UnknownCardError).message.slice(0, -1) });
      return NEVER;
    }
  }),
);

/** A deck rank in decimal, read as a bigint. */
export const deckRankSchema = v.pipe(bigintSchema, v.ltValue(DECK_COUNT, 'must be below 51!'));
