import type { Hex } from '../bytes.ts';
import type { Check } from '../verify/report.ts';
import { makeDeck, type RevealedDeck, wordFrom } from './deal.ts';

/** What a browser noted for itself before a deck was revealed. Each part that is given is checked. */
export interface DeckWitness {
  /** As announced before the browser sent its bytes. */
  readonly saltHash?: Hex;
  /** As published before play. */
  readonly deckHash?: Hex;
  readonly seat?: number;
  /** The bytes that the browser sent for `seat`. */
  readonly contribution?: Hex;
}

/** A check that passes with `found` unless there is a `problem`. */
export function check(name: string, found: string, problem: string | null | false | undefined): Check {
  return { name, ok: !problem, detail: problem || found };
}

/** Re-derives a revealed deck. Each check's name starts with `label`, such as `Hand 3`. */
export function checkDeck(deck: RevealedDeck, label = 'Deal', witness: DeckWitness = {}): Check[] {
  const made = makeDeck(deck.salt, deck.word);
  const count = deck.contributions.filter(Boolean).length;
  const differs = (seen: Hex | undefined, logged: Hex | null) => seen !== undefined && seen !== logged;
  const mine = deck.contributions[witness.seat ?? -1];
  return [
    check(
      `${label}: salt`,
      `The salt hashes to ${deck.saltHash}, the salt's commitment.`,
      (made.saltHash !== deck.saltHash && `The salt hashes to ${made.saltHash}, not to ${deck.saltHash}.`) ||
        (differs(witness.saltHash, deck.saltHash) && `The hash announced to you was ${witness.saltHash}.`),
    ),
    check(
      `${label}: word`,
      count === 0
        ? `${deck.word} was drawn without contributions.`
        : `${deck.word} is the hash of ${count} contribution${count === 1 ? '' : 's'}.`,
      (count > 0 &&
        wordFrom(deck.contributions) !== deck.word &&
        `The contributions hash to ${wordFrom(deck.contributions)}, not to ${deck.word}.`) ||
        (differs(witness.contribution, mine) && 'The bytes that you sent are not among the contributions.'),
    ),
    check(
      `${label}: deck`,
      `Salt and word give ${made.cards}.`,
      made.cards !== deck.cards && `Salt and word give another deck than the log shows: ${made.cards}.`,
    ),
    check(
      `${label}: commitment`,
      `Salt and deck hash to ${deck.deckHash}, the deck's commitment.`,
      (made.deckHash !== deck.deckHash && `Salt and deck hash to ${made.deckHash}, not to ${deck.deckHash}.`) ||
        (differs(witness.deckHash, deck.deckHash) && `The commitment shown to you was ${witness.deckHash}.`),
    ),
  ];
}
