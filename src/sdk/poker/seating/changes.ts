import { formatJbits, JBIT } from '../../cents.ts';
import { ANTE } from '../deal.ts';
import { BuyInError, RiemannSeatError, SeatError } from '../errors.ts';
import {
  assertBetweenHands,
  assertFree,
  assertOpen,
  type CashOut,
  humanAt,
  riemannSeatOf,
  type Table,
  type TableStep,
  withSeat,
} from './state.ts';

export const MIN_BUY_IN = JBIT;
export const MAX_BUY_IN = 100 * JBIT;

/**
 * Seats a human with 1 to 100 jbits. During a hand they wait for the next.
 * @example sit(openTable(), 0, 1000)
 */
export function sit(table: Table, seat: number, buyIn: number): Table {
  assertOpen(table);
  assertFree(table, seat);
  if (!Number.isInteger(buyIn) || buyIn < MIN_BUY_IN || buyIn > MAX_BUY_IN) {
    throw new BuyInError('A buy-in is 1 to 100 jbits, in whole cents.');
  }
  return withSeat(table, seat, {
    kind: 'human',
    stack: buyIn,
    held: 0,
    abits: 0,
    boughtIn: buyIn,
    net: 0,
    handsWon: 0,
    sittingOut: false,
    leaving: false,
  });
}

/** Adds cents to a stack between hands, to at most 100 jbits with what is held. */
export function topUp(table: Table, seat: number, amount: number): Table {
  assertBetweenHands(table, 'A top-up');
  const human = humanAt(table, seat);
  if (!Number.isInteger(amount) || amount < 1) throw new BuyInError('A top-up is a whole number of cents, 1 or more.');
  const room = Math.max(0, MAX_BUY_IN - human.stack - human.held);
  if (amount > room) {
    throw new BuyInError(`A seat tops up to at most 100 jbits, held ones included, so ${formatJbits(room)} more fit.`);
  }
  return withSeat(table, seat, { ...human, stack: human.stack + amount, boughtIn: human.boughtIn + amount });
}

/** Sits a human out of the coming deals, or back in. A hand in play is not affected. */
export function setSittingOut(table: Table, seat: number, sittingOut: boolean): Table {
  return withSeat(table, seat, { ...humanAt(table, seat), sittingOut });
}

/** Seats Riemann between hands, with as many abits as the human in `by` has jbits. By default in the first free seat. */
export function addRiemann(table: Table, by: number, seat?: number): Table {
  assertBetweenHands(table, 'Adding Riemann');
  const { stack } = humanAt(table, by);
  if (riemannSeatOf(table) !== null) throw new RiemannSeatError('Riemann is already at this table.');
  if (stack < ANTE) throw new RiemannSeatError('Riemann matches your stack, so you need at least 1 jbit to add it.');
  if (!table.seats.includes(null)) throw new SeatError('The table has no free seat.');
  const chosen = seat ?? table.seats.indexOf(null);
  assertFree(table, chosen);
  return withSeat(table, chosen, { kind: 'riemann', stack, handsWon: 0, addedBy: by });
}

function withoutRiemann(table: Table): Table {
  const seats = table.seats.map((occupant) =>
    occupant?.kind === 'human' ? { ...occupant, stack: occupant.stack + occupant.held, held: 0, abits: 0 } : null,
  );
  return { ...table, seats };
}

/** Unseats Riemann between hands. All held jbits go back to their stacks, and all abit scores to 0. */
export function removeRiemann(table: Table): Table {
  assertBetweenHands(table, 'Removing Riemann');
  if (riemannSeatOf(table) === null) throw new RiemannSeatError('Riemann is not at this table.');
  return withoutRiemann(table);
}

/** Between hands, pays the humans who are leaving. Riemann goes too if it is broke or the one who added it has gone. */
export function releaseSeats(table: Table): TableStep {
  const cashOuts: CashOut[] = [];
  const seats = table.seats.map((occupant, seat) => {
    if (occupant?.kind !== 'human' || !occupant.leaving) return occupant;
    cashOuts.push({ seat, amount: occupant.stack + occupant.held });
    return null;
  });
  const riemannGoes = seats.some((one) => one?.kind === 'riemann' && (one.stack < ANTE || !seats[one.addedBy]));
  return { table: riemannGoes ? withoutRiemann({ ...table, seats }) : { ...table, seats }, cashOuts, finished: null };
}

/** Pays everyone and ends the table, between hands. */
export function closeTable(table: Table): TableStep {
  assertBetweenHands(table, 'Closing the table');
  const seats = table.seats.map((occupant) => (occupant?.kind === 'human' ? { ...occupant, leaving: true } : null));
  return releaseSeats({ ...table, seats, closed: true });
}
