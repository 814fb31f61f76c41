import { type Card, isCard } from '../cards/card.ts';
import { InvalidDeckError } from '../cards/deck.ts';
import { RuleError } from '../errors.ts';
import { type Action, STAKES } from './action.ts';
import { BLACKJACK, type Hand, isBust, isNatural, returnedTo, totalOf } from './hand.ts';
import { type HitOdds, hitOdds } from './odds.ts';

export const DEALER_STANDS_ON = 17;

/** Whose decision it is: a spot and one of its hands, both from 0. */
export interface Turn {
  readonly spot: number;
  readonly hand: number;
}

/** Cents that a spot paid to the house (below 0) or got from it (above 0). */
export interface Payment {
  readonly spot: number;
  readonly reason: 'stake' | 'double' | 'split' | 'odds' | 'call' | 'peek' | 'right call' | 'return';
  readonly amount: number;
}

/** One round. It holds the hole card and the shoe's order, so show a player only its view. */
export interface Round {
  /** The shoe as it stood before the deal, top first. */
  readonly shoe: readonly Card[];
  /** How many of its cards have left it. */
  readonly drawn: number;
  readonly stakes: readonly number[];
  /** What was played so far, and on which hand. */
  readonly plays: readonly (Turn & { readonly action: Action })[];
  /** The up card, the hole card, then the dealer's draws. */
  readonly dealer: readonly Card[];
  readonly spots: readonly (readonly Hand[])[];
  /** `null` once the round is over. */
  readonly turn: Turn | null;
  /** Every payment so far, in order. Later states only add to it. */
  readonly payments: readonly Payment[];
  /** Whether the odds of the current decision were bought. */
  readonly oddsBought: boolean;
  /** Who peeked, and at which place in `shoe`. */
  readonly peek: { readonly spot: number; readonly at: number } | null;
}

/** The stakes are not those of one or two spots. */
export class InvalidStakesError extends RuleError {
  override name = 'InvalidStakesError';
}

/** A partial shoe does not hold enough cards for the round. */
export class ShoeExhaustedError extends RuleError {
  override name = 'ShoeExhaustedError';
}

export function cardAt(shoe: readonly Card[], index: number): Card {
  if (index < shoe.length) return shoe[index];
  throw new ShoeExhaustedError(`The shoe holds ${shoe.length} cards, and the round needs more.`);
}

export function assertStakes(stakes: readonly number[]): void {
  if (stakes.length < 1 || stakes.length > 2) throw new InvalidStakesError('A round has one or two spots.');
  if (!stakes.every((stake) => STAKES.includes(stake))) {
    throw new InvalidStakesError('A stake is 1, 2, 4 or 8 jbits: 100, 200, 400 or 800 cents.');
  }
}

/**
 * Deals a round from the top of `shoe`, with one stake in cents for each spot. A natural may end it at once.
 * @throws {InvalidStakesError | InvalidDeckError | ShoeExhaustedError}
 * @example dealRound(unrankDeck(rank), [100, 400])
 */
export function dealRound(shoe: readonly Card[], stakes: readonly number[]): Round {
  assertStakes(stakes);
  if (new Set(shoe.filter(isCard)).size !== shoe.length) {
    throw new InvalidDeckError('A shoe holds different cards of Deck 51, each a number from 0 to 50.');
  }
  return dealFrom([...shoe], [...stakes]);
}

/** `dealRound` for a caller that vouches for its shoe and stakes, and leaves them unchanged. */
export function dealFrom(shoe: readonly Card[], stakes: readonly number[]): Round {
  const places = stakes.length + 1;
  const dealtTo = (place: number) => [cardAt(shoe, place), cardAt(shoe, place + places)];
  return passTurn({
    shoe,
    drawn: 2 * places,
    stakes,
    plays: [],
    dealer: dealtTo(stakes.length),
    spots: stakes.map((stake, spot) => [{ cards: dealtTo(spot), stake, split: false, stood: false }]),
    turn: null,
    payments: stakes.map((stake, spot) => ({ spot, reason: 'stake', amount: -stake })),
    oddsBought: false,
    peek: null,
  });
}

/** Gives the turn to the first hand with a decision left, or else finishes the round. */
export function passTurn(round: Round): Round {
  if (isNatural(round.dealer)) return finish(round);
  for (const [spot, hands] of round.spots.entries()) {
    const hand = hands.findIndex(({ cards, stood }) => !stood && totalOf(cards).points < BLACKJACK);
    if (hand >= 0) return { ...round, turn: { spot, hand }, oddsBought: false };
  }
  return finish(round);
}

function finish(round: Round): Round {
  const dealer = [...round.dealer];
  let { drawn } = round;
  const contested = round.spots.some((hands) => hands.some((h) => !isBust(h.cards) && !isNatural(h.cards, h.split)));
  while (contested && totalOf(dealer).points < DEALER_STANDS_ON) dealer.push(cardAt(round.shoe, drawn++));

  const payments = [...round.payments];
  for (const [spot, hands] of round.spots.entries()) {
    const amount = hands.reduce((sum, hand) => sum + returnedTo(hand, dealer), 0);
    if (amount > 0) payments.push({ spot, reason: 'return', amount });
  }
  return { ...round, dealer, drawn, payments, turn: null, oddsBought: false };
}

export function handAt(round: Round, turn: Turn): Hand {
  return round.spots[turn.spot][turn.hand];
}

/** The chances of a hit on `turn`. They are right only if the round was dealt from all that was left of its shoe. */
export function oddsAt(round: Round, turn: Turn): HitOdds {
  const [upCard, holeCard] = round.dealer;
  return hitOdds(handAt(round, turn).cards, upCard, [holeCard, ...round.shoe.slice(round.drawn)]);
}

export function peekedCardIsNext(round: Round): boolean {
  return round.peek?.at === round.drawn;
}

/** What a spot has gained so far in cents, information included. */
export function netOf(round: Pick<Round, 'payments'>, spot: number): number {
  return round.payments.reduce((sum, payment) => (payment.spot === spot ? sum + payment.amount : sum), 0);
}
