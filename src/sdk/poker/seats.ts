export const SEAT_COUNT = 5;

/** The seat numbers, 0 to 4. */
export const SEATS: readonly number[] = Array.from({ length: SEAT_COUNT }, (_, seat) => seat);

/** In solo play, the seats of the player and of Riemann as the house. */
export const SOLO_PLAYER = 0;
export const SOLO_HOUSE = 1;

const ORDERS = SEATS.map((seat) => SEATS.map((offset) => (seat + 1 + offset) % SEAT_COUNT));

/** All five seats, from the one after `seat` round to `seat` itself. After the button, this is turn order. */
export function seatsAfter(seat: number): readonly number[] {
  return ORDERS[seat];
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
