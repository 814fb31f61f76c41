import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { assertType } from '../assert-type.ts';
import { assertWord, type Hex, keccak256, toHex } from '../bytes.ts';
import { RuleError } from '../errors.ts';
import { factorial, rankPermutation, unrankPermutation } from '../rank/permutation.ts';
import { type Card, cardName, DECK_SIZE } from './card.ts';

/** All 51 cards, top first. */
export type Deck = readonly Card[];

/** 51!, the number of decks. */
export const DECK_COUNT = factorial(DECK_SIZE);

/** Hashes from here up are drawn again, since they would favour the low ranks. */
const FAIR_LIMIT = (2n ** 256n / DECK_COUNT) * DECK_COUNT;

/** A rank or a list of cards is no deck. */
export class InvalidDeckError extends RuleError {
  override name = 'InvalidDeckError';
}

export function assertDeck(deck: Deck): void {
  const seen = new Array<boolean>(DECK_SIZE).fill(false);
  for (const card of deck) if (seen[card] === false) seen[card] = true;
  if (deck.length !== DECK_SIZE || seen.includes(false)) {
    throw new InvalidDeckError('A deck must hold each of the 51 cards once.');
  }
}

/**
 * The deck at `rank` among all orderings of Deck 51 in lexicographic order.
 * @throws {InvalidDeckError} unless 0 <= rank < 51!
 * @example unrankDeck(1n).slice(-2).map(cardName) // ['As', 'Ah']
 */
export function unrankDeck(rank: bigint): Card[] {
  assertType(rank, 'bigint', 'A deck rank');
  if (rank < 0n || rank >= DECK_COUNT) throw new InvalidDeckError('A deck rank must be at least 0 and below 51!.');
  return unrankPermutation(rank, DECK_SIZE);
}

/**
 * The inverse of {@link unrankDeck}.
 * @throws {InvalidDeckError}
 */
export function rankDeck(deck: Deck): bigint {
  assertDeck(deck);
  return rankPermutation(deck);
}

/**
 * The uniform deck rank that a dealer's salt and a later random word give together.
 * @example unrankDeck(deckRankFrom(salt, word))
 */
export function deckRankFrom(salt: Hex, word: Hex): bigint {
  assertWord(salt, 'salt');
  assertWord(word);
  let hash = keccak256(salt, word);
  while (BigInt(hash) >= FAIR_LIMIT) hash = keccak256(hash);
  return BigInt(hash) % DECK_COUNT;
}

/** The text behind {@link deckCommitment}. Anyone can check it with `sha256sum`. */
export function deckCommitmentText(salt: Hex, deck: Deck): string {
  assertWord(salt, 'salt');
  return `${salt.slice(2).toLowerCase()}:${deck.map(cardName).join(',')}`;
}

/** The SHA-256 hash that a dealer publishes before play, which binds it to the deck without showing it. */
export function deckCommitment(salt: Hex, deck: Deck): Hex {
  return toHex(sha256(utf8ToBytes(deckCommitmentText(salt, deck))));
}
