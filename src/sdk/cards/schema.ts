import * as v from 'valibot';
import { bigintSchema, textSchema } from '../schema.ts';
import { parseCard, respellCard } from './card.ts';
import { DECK_COUNT } from './deck.ts';

/** A card's name, read as a card. */
export const cardSchema = textSchema(parseCard, 'must be a card name such as "Th"');

/** A card's name in a log, which stays a name. */
export const cardNameSchema = v.pipe(v.string(), v.transform(respellCard));

/** Up to a deck of such names, joined by spaces. */
export const cardNamesSchema = v.pipe(
  v.string(),
  v.maxLength(250),
  v.transform((names) => names.trim().split(/\s+/).map(respellCard).join(' ')),
);

/** A deck rank in decimal, read as a bigint. */
export const deckRankSchema = v.pipe(bigintSchema, v.ltValue(DECK_COUNT, 'must be below 51!'));
