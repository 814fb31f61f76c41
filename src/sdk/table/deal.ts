import * as v from 'valibot';
import { type Hex, keccak256 } from '../bytes.ts';
import { cardName } from '../cards/card.ts';
import { deckCommitment, deckRankFrom, unrankDeck } from '../cards/deck.ts';
import { cardNamesSchema } from '../cards/schema.ts';
import { wordSchema } from '../schema.ts';

export const revealedDeckSchema = v.object({
  /** keccak256 of the salt, announced before the word existed. */
  saltHash: wordSchema,
  salt: wordSchema,
  /** By seat. Empty where the word came from elsewhere. */
  contributions: v.pipe(v.array(v.nullable(wordSchema)), v.maxLength(5)),
  word: wordSchema,
  /** The commitment published before play. */
  deckHash: wordSchema,
  /** The 51 card names, top first, joined by spaces. */
  cards: cardNamesSchema,
});

/** A deck and all that went into it. Only its two hashes are public while it is in play. */
export type RevealedDeck = v.InferOutput<typeof revealedDeckSchema>;

/** Deals the deck that a committed salt and a later word give, wherever the word came from. */
export function makeDeck(salt: Hex, word: Hex, contributions: readonly (Hex | null)[] = []): RevealedDeck {
  const deck = unrankDeck(deckRankFrom(salt, word));
  return {
    saltHash: keccak256(salt),
    salt,
    contributions: [...contributions],
    word,
    deckHash: deckCommitment(salt, deck),
    cards: deck.map(cardName).join(' '),
  };
}

/** The word of a play table: keccak256 of the contributions in seat order. */
export function wordFrom(contributions: readonly (Hex | null)[]): Hex {
  return keccak256(...contributions.filter((bytes) => bytes !== null));
}

/**
 * A browser's 32 bytes for the deck announced as `saltHash`. Deriving them from one random `secret` lets a reload or a
 * second tab send the same bytes and recognise them in the log. The secret never leaves the browser, so it must not be
 * the seat's token.
 */
export function contributionFor(secret: Hex, saltHash: Hex): Hex {
  return keccak256(secret, saltHash);
}
