import { SeatError } from '../../sdk/poker/errors.ts';
import { SEAT_COUNT, SEATS } from '../../sdk/poker/seats.ts';

/** Seats as the contract's set, with bit i for seat i. */
export function toSeatMask(seats: readonly number[]): number {
  const stray = seats.find((seat) => !SEATS.includes(seat));
  if (stray !== undefined) throw new SeatError(`There is no seat ${stray}: the seats are 0 to 4.`);
  return seats.reduce((mask, seat) => mask | (1 << seat), 0);
}

export function fromSeatMask(mask: number): number[] {
  return SEATS.filter((seat) => (mask >> seat) & 1);
}

/** The contract writes 5 for no seat. */
export function seatOrNull(seat: number): number | null {
  return seat < SEAT_COUNT ? seat : null;
}
