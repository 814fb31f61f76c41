export { type Card, cardName, parseCard, UnknownCardError } from './card.ts';
export { DECK_COUNT, type Deck, deckCommitment, deckRankFrom, InvalidDeckError, rankDeck, unrankDeck } from './deck.ts';
