// Each function books one event and says what happened.
import { keccak256 } from '../../../sdk/bytes.ts';
import { type Deck, deckRankFrom, unrankDeck } from '../../../sdk/cards/deck.ts';
import { playRecord } from '../../../sdk/poker/record.ts';
import { findDeviation, RIEMANN_VERSION } from '../../../sdk/poker/riemann/riemann.ts';
import { playAction, readySeats, startHand } from '../../../sdk/poker/seating/hands.ts';
import { humanAt, riemannSeatOf, type Table, type TableStep, withSeat } from '../../../sdk/poker/seating/state.ts';
import { SEATS } from '../../../sdk/poker/seats.ts';
import { decodeActions } from '../actions.ts';
import { moveMessage } from '../messages.ts';
import { movesToSettle } from '../moves.ts';
import { fromSeatMask } from '../seat-mask.ts';
import {
  type ArgsOf,
  type Books,
  demand,
  demandAmounts,
  demandSignature,
  humanAmounts,
  listJbits,
  stacksOf,
} from './books.ts';

const ANY_DECK = unrankDeck(0n);
/** The chain does not record which version of Riemann's rules the dealer ran. */
const RIEMANN_VERSIONS = Array.from({ length: RIEMANN_VERSION }, (_, index) => index + 1);

function dealTo(table: Table, dealtIn: number, deck: Deck): Table {
  return startHand(table, deck, fromSeatMask(~dealtIn));
}

export function bookDeal(books: Books, deal: ArgsOf<'HandDealt'>): string {
  demand(!books.hand, `Hand ${books.handNumber} was still in progress.`);
  demand(deal.hand === books.handNumber + 1, `Hand ${books.handNumber + 1} is missing.`);
  demand(books.leaving.size === 0, `Seat ${[...books.leaving][0]} asked to leave and was not paid first.`);
  demand(
    !books.shownSalts.has(deal.saltHash),
    'The dealer used a salt that was already public, so anyone could see the deck.',
  );
  const seats = fromSeatMask(deal.dealtIn);
  const ready = readySeats(books.table);
  for (const seat of seats) demand(ready.includes(seat), `Seat ${seat} is empty, away or short of the ante.`);
  demandAmounts('stacks of', deal.stacks, stacksOf(books.table));
  const { button } = dealTo(books.table, deal.dealtIn, ANY_DECK);
  demand(deal.button === button, `The button is on seat ${deal.button}, but belongs on seat ${button}.`);

  books.handNumber = deal.hand;
  books.hand = { ...deal, word: null };
  return `seats ${seats.join(', ')}, button ${button}, salt hash ${deal.saltHash}`;
}

function handInProgress({ hand }: Books, number: number) {
  demand(hand?.hand === number, `Hand ${number} is not in progress.`);
  return hand;
}

export function bookWord(books: Books, { hand: number, word }: ArgsOf<'WordReceived'>): string {
  const hand = handInProgress(books, number);
  demand(hand.word === null, `Hand ${number} got a second word.`);
  hand.word = word;
  return word;
}

function endHand(books: Books, table: Table): void {
  books.table = books.topUps.reduce((before, cents, seat) => {
    if (cents === 0) return before;
    const human = humanAt(before, seat);
    return withSeat(before, seat, { ...human, stack: human.stack + cents, boughtIn: human.boughtIn + cents });
  }, table);
  books.topUps = SEATS.map(() => 0);
  books.hand = null;
}

export function bookVoid(books: Books, { hand }: ArgsOf<'HandVoided'>): string {
  endHand(books, { ...books.table, button: handInProgress(books, hand).button });
  return 'not settled in time, so the stacks stay as they were';
}

export async function bookSettlement(books: Books, settled: ArgsOf<'HandSettled'>): Promise<string> {
  const { saltHash, word, dealtIn } = handInProgress(books, settled.hand);
  demand(word !== null, 'It was settled before it had a word.');
  demand(keccak256(settled.salt) === saltHash, `The salt ${settled.salt} is not the one that was committed to.`);

  const deck = unrankDeck(deckRankFrom(settled.salt, word));
  let step: TableStep = { table: dealTo(books.table, dealtIn, deck), cashOuts: [], finished: null };
  for (const action of decodeActions(settled.actions)) step = playAction(step.table, action);
  demand(step.finished, 'The actions end before the hand does.');
  const { hand, record } = step.finished;

  const riemann = riemannSeatOf(books.table);
  for (const move of movesToSettle(settled.hand, hand, riemann)) {
    if (move) await demandSignature(books, move.seat, moveMessage(books.at, move), settled.signatures[move.seat]);
  }
  const result = playRecord(record);
  const stacks = stacksOf(books.table).map((stack, seat) => result.stacks[seat] ?? stack);
  demandAmounts('stacks of', settled.stacks, stacks);
  demandAmounts('held jbits of', settled.held, result.held ?? humanAmounts(books.table, 'held'));
  demandAmounts('abits of', settled.abits, result.abits ?? humanAmounts(books.table, 'abits'));
  const byTheRules = riemann === null || RIEMANN_VERSIONS.some((version) => !findDeviation(hand, riemann, version));
  demand(byTheRules, 'Riemann did not play by its published rules.');

  books.shownSalts.add(saltHash);
  endHand(books, step.table);
  return `deck ${record.deckRank}; ${record.actions.join(', ')}; stacks ${listJbits(stacks)}`;
}
