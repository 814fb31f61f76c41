import type { Answer, ErrorCode } from '../protocol/messages.ts';
import type { Hex } from '../sdk/bytes.ts';
import type { Game } from '../sdk/table/game.ts';
import type { Timing } from '../sdk/table/limits.ts';
import type { TableMachine } from '../sdk/table/machine.ts';
import { seatOf, wakeAt } from '../sdk/table/state.ts';
import { viewOwn, viewShared } from '../sdk/table/view.ts';
import { keyOf } from './play/commands.ts';
import { AlreadyAnsweredError, type AnswerRecord, type TableStore } from './store.ts';
import type { Visitor, Visitors } from './visitors.ts';

/** A table with its store and its sockets: turns messages into changes, stores them, and only then tells. */
export abstract class Room<Machine extends TableMachine = TableMachine> {
  /** Always what the store holds. */
  table: Machine['table'];
  protected readonly game: Game;
  protected readonly timing: Timing;
  protected readonly store: TableStore;
  protected readonly visitors: Visitors;

  constructor(stored: { game: Game; table: Machine['table'] }, timing: Timing, store: TableStore, visitors: Visitors) {
    this.game = stored.game;
    this.table = stored.table;
    this.timing = timing;
    this.store = store;
    this.visitors = visitors;
  }

  /** Catches up with the clock and with who is connected. */
  abstract wake(now: number): void;

  /** @throws {MalformedInputError} at once, if `text` is not a message that this kind of table takes */
  abstract receive(visitor: Visitor, text: string, now: number): Promise<void> | undefined;

  /** When to wake for what lives only in memory. */
  abstract timerAt(now: number): number | null;

  /** When to wake even if the object has been evicted. */
  alarmAt(_now: number): number | null {
    return wakeAt(this.table, this.timing);
  }

  protected abstract machine(now: number): Machine;

  /** Does all that is due. */
  protected abstract advance(machine: Machine, connected: ReadonlySet<string>): void;

  protected hello(visitor: Visitor, token: Hex | undefined, now: number): void {
    const key = token ? keyOf(token) : null;
    if (key !== null && !this.knows(key)) {
      this.visitors.refuse(visitor, 'wrong-token', 'That token has never held a seat at this table.');
    } else if (!this.welcome(visitor, key, now)) this.visitors.refuseAsFull(visitor);
    // Refusing a socket, or making room for one, may have cost a seat its last connection.
    this.wake(now);
  }

  /** Admits a socket and brings it up to date. A cash-out is handed over even when there is no room to stay. */
  protected welcome(visitor: Visitor, key: string | null, now: number): boolean {
    const admitted = this.visitors.admit(visitor, key, (other) => seatOf(this.table, other) !== null);
    if (admitted) {
      const index = this.table.logged - 1;
      if (index >= 0) this.visitors.send(visitor, { type: 'entry', index, entry: this.store.entry(index) });
      if (!this.commit(this.machine(now))) this.show([visitor], now);
    }
    const cashOut = key !== null && this.store.cashOutOf(key);
    if (cashOut) this.visitors.send(visitor, { type: 'cash-out', cashOut });
    return admitted;
  }

  /**
   * A command takes effect unless it was answered before. Returns `null` if its id was, but for another command.
   * Repeats are rare, so it is the store that finds one, which spares every action a look-up.
   */
  protected obey(
    visitor: Visitor,
    key: string,
    command: { type: string; id: string },
    now: number,
    run: (machine: Machine) => Answer,
  ): AnswerRecord | null {
    const terms = JSON.stringify({ ...command, id: undefined, token: undefined });
    const machine = this.machine(now);
    const record = { key, terms, answer: run(machine) };
    try {
      this.commit(machine, record, command.type === 'sit' ? this.visitors.keys().add(key) : undefined);
      return record;
    } catch (error) {
      if (!(error instanceof AlreadyAnsweredError)) throw error;
      if (error.record.terms === terms) return error.record;
      this.complain(visitor, 'id-reused', 'That id was already used for something else.', command);
      return null;
    }
  }

  /** Does what is due, stores the outcome, then tells everyone. Says whether the table changed. */
  protected commit(machine: Machine, answered?: AnswerRecord, connected = this.visitors.keys()): boolean {
    this.advance(machine, connected);
    const changed = machine.table !== this.table;
    if (changed || answered) this.store.save(machine, answered);
    if (!changed) return false;
    this.table = machine.table;

    const audience = this.visitors.admitted();
    machine.log.forEach((entry, offset) => {
      const text = JSON.stringify({ type: 'entry', index: this.table.logged - machine.log.length + offset, entry });
      for (const visitor of audience) this.visitors.send(visitor, text);
    });
    this.show(audience, machine.now);
    for (const { key, cashOut } of machine.cashOuts) {
      for (const visitor of audience)
        if (visitor.key === key) this.visitors.send(visitor, { type: 'cash-out', cashOut });
    }
    return true;
  }

  /** Builds one view per seat, and one for all the watchers. Writing JSON is the main cost, so they share its start. */
  private show(audience: readonly Visitor[], now: number): void {
    const start = `{"type":"view","now":${now},"view":${JSON.stringify(viewShared(this.table, this.timing)).slice(0, -1)}`;
    const texts = new Map<number | null, string>();
    for (const visitor of audience) {
      const seat = seatOf(this.table, visitor.key);
      const text = texts.get(seat) ?? `${start},${JSON.stringify(viewOwn(this.game, this.table, seat)).slice(1)}}`;
      texts.set(seat, text);
      this.visitors.send(visitor, text);
    }
  }

  protected knows(key: string): boolean {
    return seatOf(this.table, key) !== null || this.store.cashOutOf(key) !== null;
  }

  protected complain(visitor: Visitor, code: ErrorCode, message: string, about?: { type: string; id?: string }): void {
    this.visitors.send(visitor, { type: 'error', code, message, id: about?.id });
  }
}
