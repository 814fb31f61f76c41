import * as v from 'valibot';
import { cardName } from '../cards/card.ts';
import { cardNameSchema, cardNamesSchema } from '../cards/schema.ts';
import { countSchema, signedSchema, wordSchema } from '../schema.ts';
import { revealedDeckSchema } from '../table/deal.ts';
import { ACTIONS } from './action.ts';
import { replayRound, resultOf } from './record.ts';
import { netOf, type Round } from './round.ts';
import { parseCards, shoeStartingWith } from './shoe.ts';

/** All that went into a round but its cards. */
export const dealSchema = v.object({
  /** Counts the table's rounds from 1. */
  round: countSchema,
  /** Milliseconds since 1970. */
  time: countSchema,
  /** By spot. `sitting` tells apart two people of one name. */
  players: v.array(v.object({ name: v.string(), sitting: countSchema })),
  stakes: v.array(countSchema),
  /** Purchases are listed, but not what they showed. */
  actions: v.array(v.pipe(v.string(), v.toLowerCase(), v.picklist(ACTIONS))),
});

const handSchema = v.object({ cards: v.array(cardNameSchema), stake: countSchema, returned: countSchema });

const shuffleSchema = v.object({
  type: v.literal('shuffle'),
  shoe: countSchema,
  saltHash: wordSchema,
  deckHash: wordSchema,
});

const roundSchema = v.object({
  type: v.literal('round'),
  ...dealSchema.entries,
  /** The names of the cards that earlier rounds took from this shoe, then of this round's, in dealt order. */
  discards: cardNamesSchema,
  cards: cardNamesSchema,
  dealer: v.array(cardNameSchema),
  spots: v.array(v.array(handSchema)),
  /** By spot, in cents, information included. */
  net: v.array(signedSchema),
  observed: v.boolean(),
});

const revealSchema = v.object({ type: v.literal('reveal'), shoe: countSchema, deck: revealedDeckSchema });

export const entrySchema = v.variant('type', [shuffleSchema, roundSchema, revealSchema]);

export const logSchema = v.object({
  format: v.literal('replay-casino/blackjack-log'),
  version: v.literal(1, 'must be 1; a newer log needs a newer verifier'),
  entries: v.array(entrySchema),
});

export type Deal = v.InferOutput<typeof dealSchema>;
export type ShuffleEntry = v.InferOutput<typeof shuffleSchema>;
export type RoundEntry = v.InferOutput<typeof roundSchema>;
export type RevealEntry = v.InferOutput<typeof revealSchema>;
/** A log lists, for each shoe, its shuffle, its rounds and, once it is retired, its reveal. */
export type LogEntry = v.InferOutput<typeof entrySchema>;

/** What a log says of a finished round's end. */
export function endingOf(round: Round): Pick<RoundEntry, 'cards' | 'dealer' | 'spots' | 'net' | 'observed'> {
  return {
    cards: round.shoe.slice(0, round.drawn).map(cardName).join(' '),
    ...resultOf(round),
    net: round.stakes.map((_, spot) => netOf(round, spot)),
    observed: round.peek !== null,
  };
}

/** Every state of a logged round, from the cards that the entry shows. */
export function replayEntry({ discards, cards, stakes, actions }: RoundEntry): Round[] {
  const earlier = discards === '' ? [] : parseCards(discards);
  const shoe = shoeStartingWith([...earlier, ...parseCards(cards)]).slice(earlier.length);
  return replayRound(shoe, stakes, actions, ACTIONS);
}
