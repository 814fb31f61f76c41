// Each function books one event and says what happened.
import { formatJbits } from '../../../sdk/cents.ts';
import { addRiemann, removeRiemann, setSittingOut, sit, topUp } from '../../../sdk/poker/seating/changes.ts';
import { leave } from '../../../sdk/poker/seating/hands.ts';
import { humanAt } from '../../../sdk/poker/seating/state.ts';
import { addRiemannMessage, removeRiemannMessage, signInMessage } from '../messages.ts';
import { type ArgsOf, type Books, demand, demandAmounts, demandSignature } from './books.ts';

export function bookSeated(books: Books, { seat, player, key, amount }: ArgsOf<'Seated'>): string {
  books.table = sit(books.table, seat, Number(amount));
  books.keys[seat] = key;
  return `${player} with ${formatJbits(Number(amount))} jbits`;
}

export function bookTopUp(books: Books, { seat, amount }: ArgsOf<'ToppedUp'>): string {
  const toppedUp = topUp(books.table, seat, books.topUps[seat] + Number(amount));
  if (books.hand) books.topUps[seat] += Number(amount);
  else books.table = toppedUp;
  return `${formatJbits(Number(amount))} jbits`;
}

export function bookKey(books: Books, { seat, key }: ArgsOf<'KeyChanged'>): string {
  books.keys[seat] = key;
  return key;
}

export function bookLeaveRequest(books: Books, { seat }: ArgsOf<'LeaveRequested'>): string {
  books.leaving.add(seat);
  return `to be paid when hand ${books.handNumber} ends`;
}

export function bookCashOut(books: Books, { seat, player, amount }: ArgsOf<'CashedOut'>): string {
  demand(!books.hand, `Seat ${seat} was paid during hand ${books.handNumber}.`);
  const { boughtIn, net } = humanAt(books.table, seat);
  demandAmounts('a cash-out of', [Number(amount)], [boughtIn + net]);
  books.table = leave(books.table, seat).table;
  books.leaving.delete(seat);
  const sum = `${formatJbits(boughtIn)} paid in, and ${formatJbits(net)} net against other humans`;
  return `${formatJbits(Number(amount))} jbits to ${player}: ${sum}`;
}

export async function bookSignIn(books: Books, { hand, seat, signature }: ArgsOf<'SignedIn'>): Promise<string> {
  await demandSignature(books, seat, signInMessage(books.at, { hand: books.handNumber + 1, seat }), signature);
  books.table = setSittingOut(books.table, seat, false);
  return `for hand ${hand}`;
}

function nextChange(books: Books, seat: number) {
  return { hand: books.handNumber + 1, seat, nonce: books.riemannNonce++ };
}

export async function bookRiemannAdded(books: Books, { seat, riemann, signature }: ArgsOf<'RiemannAdded'>) {
  await demandSignature(books, seat, addRiemannMessage(books.at, { ...nextChange(books, seat), riemann }), signature);
  books.table = addRiemann(books.table, seat, riemann);
  return `to seat ${riemann}, with ${formatJbits(humanAt(books.table, seat).stack)} abits`;
}

export async function bookRiemannRemoved(books: Books, { seat, signature }: ArgsOf<'RiemannRemoved'>) {
  await demandSignature(books, seat, removeRiemannMessage(books.at, nextChange(books, seat)), signature);
  books.table = removeRiemann(books.table);
  return 'held jbits go back to their stacks';
}
