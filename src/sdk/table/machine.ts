import type { RevealedDeck } from './deal.ts';
import type { GameRules, Step } from './game.ts';
import type { Timing } from './limits.ts';
import { refuseIf } from './refusal.ts';
import { type CashOut, leavesAt, type Seat, seated, type Table } from './state.ts';

/**
 * Takes a table from one state to the next at one moment. It knows seats, turns and clocks. Whoever drives it says
 * where a deck comes from ({@link startRound}) and where the money goes ({@link cashOuts}).
 *
 * No table value is ever altered, and a method that throws has changed nothing.
 */
export class TableMachine<State = unknown, Move = unknown, Entry = unknown> {
  readonly game: GameRules<State, Move, unknown, Entry>;
  readonly now: number;
  readonly timing: Timing;
  table: Table<State>;
  /** Entries to append to the log. */
  readonly log: Entry[] = [];
  /** Sittings that have ended, and what is owed to each. */
  readonly cashOuts: { key: string; cashOut: CashOut }[] = [];

  constructor(game: GameRules<State, Move, unknown, Entry>, table: Table<State>, now: number, timing: Timing) {
    this.game = game;
    this.table = table;
    this.now = now;
    this.timing = timing;
  }

  sit(index: number, player: Pick<Seat, 'name' | 'key' | 'buyIn' | 'paidIn'>): void {
    const play = this.game.sit(this.table.play, index, player.paidIn);
    const sitting = this.table.sittings + 1;
    const seat: Seat = {
      ...player,
      sitting,
      inRound: false,
      away: false,
      sittingOut: false,
      sittingOutSince: null,
      disconnectedSince: null,
      leaving: null,
      contribution: null,
    };
    this.update({ play, sittings: sitting, emptySince: null, seats: this.table.seats.with(index, seat) });
  }

  topUp(index: number, cents: number): void {
    const { inRound, paidIn } = this.#seat(index);
    refuseIf('in-round', inRound && 'You can top up only between hands.');
    this.update({ play: this.game.topUp(this.table.play, index, cents) });
    this.updateSeat(index, { paidIn: paidIn + cents });
  }

  sitOut(index: number): void {
    const { inRound, sittingOutSince } = this.#seat(index);
    this.updateSeat(index, { sittingOut: true, sittingOutSince: inRound ? null : (sittingOutSince ?? this.now) });
  }

  sitIn(index: number): void {
    refuseIf('seat-ended', this.#seat(index).leaving && 'You are leaving when this hand ends.');
    this.updateSeat(index, { sittingOut: false, sittingOutSince: null, away: false });
    this.#setClock();
  }

  /** A seat in a round is away for the rest of it, and is paid when it ends. */
  leave(index: number, reason: CashOut['reason']): void {
    if (this.#seat(index).inRound) {
      this.updateSeat(index, { leaving: reason, away: true });
      this.#setClock();
    } else this.unseat([[index, reason]]);
  }

  /** Everyone is paid, after the running round has been played out. */
  close(): void {
    this.update({ status: 'closing' });
    if (!this.table.turn) this.#unseatLeavers();
  }

  /** Deals these human seats in. `round` is given where something else counts the rounds, as an escrow's chain does. */
  startRound(seats: readonly number[], makeDeck: () => RevealedDeck, round = this.table.round + 1): void {
    let { deck } = this.table;
    const step = this.game.start(this.table.play, {
      round,
      now: this.now,
      players: this.table.seats.map((seat, index) =>
        seat && seats.includes(index) ? { name: seat.name, sitting: seat.sitting, paidIn: seat.paidIn } : null,
      ),
      takeDeck: () => {
        const made = makeDeck();
        deck = { saltHash: made.saltHash, deckHash: made.deckHash };
        return made;
      },
    });
    this.update({ round, deck, readySince: null, dealsAt: null });
    for (const index of seats) this.updateSeat(index, { inRound: true });
    this.#applyStep(step);
  }

  move(index: number, at: number, move: Move): void {
    const { turn, play } = this.table;
    refuseIf('stale', at !== this.table.at && 'The table has moved on since you chose that.');
    refuseIf('seat-ended', this.#seat(index).leaving && 'You are leaving when this hand ends.');
    refuseIf('out-of-turn', turn && turn.seat !== index && 'It is not your turn.');
    const step = this.game.move(play, index, move);
    // Between rounds several seats may move at once, so a move there makes nobody else's stale.
    if (turn) this.#applyStep(step);
    else this.#record(step);
  }

  /** Notes which seats have a socket, by their keys. */
  notePresence(connected: ReadonlySet<string>): void {
    for (const [index, seat] of seated(this.table)) {
      const here = connected.has(seat.key);
      if (here !== (seat.disconnectedSince === null))
        this.updateSeat(index, { disconnectedSince: here ? null : this.now });
    }
  }

  /** Applies every absence and turn clock that has run out. A late call still gives the next seat a whole turn. */
  runClocks(): void {
    for (const [index, seat] of seated(this.table)) {
      if (this.isDue(leavesAt(seat, this.timing))) this.leave(index, 'absent');
    }
    while (this.table.turn && this.isDue(this.table.turn.dueAt)) {
      const { seat, auto } = this.table.turn;
      if (!auto) this.updateSeat(seat, { away: true, sittingOut: true });
      this.#applyStep(this.game.autoplay(this.table.play));
    }
  }

  isDue(moment: number | null): boolean {
    return moment !== null && moment <= this.now;
  }

  update(change: Partial<Table<State>>): void {
    this.table = { ...this.table, ...change };
  }

  updateSeat(index: number, change: Partial<Seat>): void {
    this.update({ seats: this.table.seats.with(index, { ...this.#seat(index), ...change }) });
  }

  #seat(index: number): Seat {
    return this.table.seats[index] as Seat;
  }

  #record({ state, log = [] }: Step<State, Entry>): void {
    this.log.push(...log);
    this.update({ play: state, logged: this.table.logged + log.length });
  }

  #applyStep(step: Step<State, Entry>): void {
    this.#record(step);
    const seat = this.game.turn(step.state);
    const turn = seat === null ? null : { seat, startedAt: this.now, dueAt: null, auto: false };
    this.update({ at: this.table.at + 1, turn });
    if (turn) this.#setClock();
    else this.endRound();
  }

  /** A turn's clock always counts from its start, so that going away and coming back buys no time. */
  #setClock(): void {
    const { turn, seats } = this.table;
    if (!turn) return;
    const auto = seats[turn.seat]?.away ?? true;
    const dueAt = turn.startedAt + (auto ? this.timing.autoplay : this.timing.turn);
    this.update({ turn: { ...turn, auto, dueAt: Number.isFinite(dueAt) ? dueAt : null } });
  }

  protected endRound(): void {
    this.update({ restUntil: this.now + (this.game.selfPaced ? 0 : this.timing.pause) });
    for (const [index, seat] of seated(this.table)) {
      this.updateSeat(index, { inRound: false, away: false });
      if (seat.sittingOut) this.sitOut(index);
    }
    this.#unseatLeavers();
  }

  #unseatLeavers(): void {
    const closing = this.table.status === 'closing' ? 'closed' : null;
    this.unseat(
      seated(this.table).flatMap(([index, seat]): Leaver[] => {
        const reason = seat.leaving ?? closing;
        return reason ? [[index, reason]] : [];
      }),
    );
  }

  /** Pays the leavers and frees their seats. A table whose money is held elsewhere overrides it. */
  protected unseat(leavers: readonly Leaver[]): void {
    for (const [index, reason] of leavers) {
      const { key, buyIn, paidIn } = this.#seat(index);
      const amount = this.game.cashOut(this.table.play, index);
      this.cashOuts.push({ key, cashOut: { id: buyIn, amount, paidIn, reason, collected: false } });
      this.update({ play: this.game.leave(this.table.play, index), seats: this.table.seats.with(index, null) });
    }
    if (seated(this.table).length > 0) return;
    this.#record(this.game.close(this.table.play));
    this.update({ status: 'closed', emptySince: this.now, next: null, readySince: null, dealsAt: null });
  }
}

export type Leaver = [seat: number, reason: CashOut['reason']];
