import type { Hex } from '../bytes.ts';
import type { GameRules } from './game.ts';
import type { Timing } from './limits.ts';
import { hostOf, leavesAt, type Table } from './state.ts';

/** A seated human. House players, cards and chips are in the game's own view. */
export interface SeatView {
  readonly name: string;
  /** Counts the table's sittings from 1. */
  readonly sitting: number;
  /** Cents: the buy-in and every top-up. */
  readonly paidIn: number;
  readonly connected: boolean;
  /** The seat is dealt into the running round. */
  readonly inRound: boolean;
  /** The player ran out of time or left, so the table acts for them. */
  readonly away: boolean;
  /** The seat is not dealt in until it sits in. */
  readonly sittingOut: boolean;
  /** The seat will be cashed out when the round ends. */
  readonly leaving: boolean;
  /** When absence will count as leaving. */
  readonly leavesAt: number | null;
  /** The seat's bytes for the announced deck have arrived. */
  readonly contributed: boolean;
}

/** What one socket sees of a table. Times are on the table's clock, in milliseconds since 1970. */
export interface TableView<GameView = unknown> {
  readonly game: string;
  /** A `closing` table finishes its round first. A `closed` one never reopens. */
  readonly status: 'open' | 'closing' | 'closed';
  /** Names the decision that the table waits for. A move quotes it. */
  readonly at: number;
  /** The running round or the last one, from 1; 0 before the first. */
  readonly round: number;
  /** How many entries the log holds. */
  readonly logged: number;
  readonly seats: readonly (SeatView | null)[];
  /** The seat that may close the table: whoever has sat longest. */
  readonly host: number | null;
  /** `null` for a watcher, and once the seat has ended. `cashOut` is what leaving would pay, in cents. */
  readonly you: { readonly seat: number; readonly cashOut: number } | null;
  /** `null` between rounds. `endsAt` is `null` where no human's clock runs. */
  readonly turn: { readonly seat: number; readonly startedAt: number; readonly endsAt: number | null } | null;
  /** When the next round starts at the latest; `null` during a round and while too few are ready. */
  readonly dealsAt: number | null;
  /** The hash of the next deck's salt. A seated browser answers it with `contribute`. */
  readonly nextSaltHash: Hex | null;
  /** The commitments to the deck dealt last. */
  readonly deck: { readonly saltHash: Hex; readonly deckHash: Hex } | null;
  readonly play: GameView;
}

/** The part of a view that is the same for everyone. Every field is copied by name, so no secret slips through. */
export function viewShared(table: Table, timing: Timing): Omit<TableView, 'you' | 'play'> {
  const { turn, deck } = table;
  return {
    game: table.game,
    status: table.status,
    at: table.at,
    round: table.round,
    logged: table.logged,
    seats: table.seats.map(
      (human) =>
        human && {
          name: human.name,
          sitting: human.sitting,
          paidIn: human.paidIn,
          connected: human.disconnectedSince === null,
          inRound: human.inRound,
          away: human.away,
          sittingOut: human.sittingOut,
          leaving: human.leaving !== null,
          leavesAt: leavesAt(human, timing),
          contributed: human.contribution !== null,
        },
    ),
    host: hostOf(table),
    turn: turn && { seat: turn.seat, startedAt: turn.startedAt, endsAt: turn.auto ? null : turn.dueAt },
    dealsAt: table.dealsAt,
    nextSaltHash: table.next?.saltHash ?? null,
    deck: deck && { saltHash: deck.saltHash, deckHash: deck.deckHash },
  };
}

/** The rest of a view, as `seat` may see it, or a watcher if it is `null`. */
export function viewOwn<State, View>(
  game: GameRules<State, unknown, View>,
  { play }: Table<State>,
  seat: number | null,
): Pick<TableView<View>, 'you' | 'play'> {
  return { you: seat === null ? null : { seat, cashOut: game.cashOut(play, seat) }, play: game.viewFor(play, seat) };
}

export function viewTable<State, View>(
  game: GameRules<State, unknown, View>,
  table: Table<State>,
  seat: number | null,
  timing: Timing,
): TableView<View> {
  return { ...viewShared(table, timing), ...viewOwn(game, table, seat) };
}
