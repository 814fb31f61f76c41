import type { BlackjackView } from '../../sdk/blackjack/table-game.ts';
import { formatJbits } from '../../sdk/cents.ts';
import type { SeatView, TableView } from '../../sdk/table/view.ts';
import { clockOf } from '../ui/table/turn-clock.tsx';
import type { Place } from './spot.tsx';

function noteOn(
  { connected, leaving, lastRound, away, sittingOut }: SeatView,
  stake: number | null,
): string | undefined {
  if (leaving) return 'Leaving';
  if (!connected) return 'Disconnected';
  if (away) return 'Away';
  if (lastRound) return 'Last hand';
  if (sittingOut) return 'Sitting out';
  return stake === null ? undefined : `Stakes ${formatJbits(stake)}`;
}

/** The view with the stacks and tallies of `earlier`, and with the round still running for those who were dealt in. */
export function beforePayout(view: TableView<BlackjackView>, earlier: BlackjackView): TableView<BlackjackView> {
  const seats = view.play.seats.map((seat, index) => {
    if (seat === null || seat.spot === null) return seat;
    const { stack, tally } = earlier.seats[index] ?? seat;
    return { ...seat, stack, tally };
  });
  const people = view.seats.map((person, index) => person && { ...person, inRound: seats[index]?.spot !== null });
  return { ...view, seats: people, play: { ...view.play, seats } };
}

/** The two seats of a shared table. `skew` turns the table's clock into this browser's. */
export function placesOf(view: TableView<BlackjackView>, skew: number): Place[] {
  const { seats, you, turn, play, status } = view;
  const dealtIn = play.deal?.players ?? [];
  return seats.map((person, index): Place => {
    const seat = play.seats[index];
    if (person === null || seat === null) {
      // The cards of someone who has just left stay on the table with the rest of the result.
      const spot = dealtIn.length === 2 ? index : index === seats.indexOf(null) ? 0 : -1;
      const departed = !play.seats.some((other) => other?.spot === spot) && dealtIn[spot];
      if (departed) return { name: departed.name, spot, own: false, note: 'Left' };
      return { name: status === 'open' ? 'Open seat' : 'Empty seat', spot: null, own: false };
    }
    return {
      name: person.name,
      spot: seat.spot,
      own: you?.seat === index,
      stack: seat.stack,
      nextStake: seat.stake,
      note: noteOn(person, seat.stake),
      clock: turn?.seat === index ? clockOf(view, skew) : undefined,
    };
  });
}
