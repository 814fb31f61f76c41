import { contribute } from '../sdk/table/fair-deal.ts';
import type { Game } from '../sdk/table/game.ts';
import type { Timing } from '../sdk/table/limits.ts';
import { TableMachine } from '../sdk/table/machine.ts';
import { advance, answer, keyOf } from '../sdk/table/play-table.ts';
import type { ClientMessage, Command, ErrorCode } from '../sdk/table/protocol.ts';
import { earliest, seated, seatOf, type Table } from '../sdk/table/state.ts';
import { viewTable } from '../sdk/table/view.ts';
import { randomHex } from './random.ts';
import type { AnswerRecord, TableStore } from './store.ts';
import type { Visitor, Visitors } from './visitors.ts';

const newSalt = () => randomHex(32);

/** All seats answer a new salt at about the same time. Waiting this long for the rest makes one write of five. */
const GATHER_MS = 250;

type Contribution = Extract<ClientMessage, { type: 'contribute' }>;

/** A play table with its store and its sockets: turns messages into changes, stores them, and only then tells. */
export class Room {
  /** Always what the store holds. */
  table: Table;
  /** When {@link wake} must store the gathered contributions. */
  gatherUntil: number | null = null;
  /** By key. Nobody has been told of them, so if they are lost their senders send them again. */
  private readonly gathered = new Map<string, Contribution>();
  private readonly game: Game;
  private readonly timing: Timing;
  private readonly store: TableStore;
  private readonly visitors: Visitors;

  constructor(stored: { game: Game; table: Table }, timing: Timing, store: TableStore, visitors: Visitors) {
    this.game = stored.game;
    this.table = stored.table;
    this.timing = timing;
    this.store = store;
    this.visitors = visitors;
  }

  /** Catches up with the clock and with who is connected. */
  wake(now: number): void {
    if ((earliest(this.gatherUntil, this.table.dealsAt) ?? Infinity) <= now) this.storeContributions(now);
    else this.commit(this.machine(now));
  }

  receive(visitor: Visitor, message: ClientMessage, now: number): void {
    if (message.type === 'hello') this.hello(visitor, message.token ? keyOf(message.token) : null, now);
    else if (message.type === 'sit') this.sit(visitor, message, now);
    else if (visitor.key === null) this.complain(visitor, 'not-seated', 'Only a seated player can do that.', message);
    else if (message.type === 'contribute') this.contribute(visitor, visitor.key, message, now);
    else if (message.type === 'collected') this.collected(visitor, visitor.key);
    else {
      const record = this.obey(visitor, visitor.key, message, now);
      if (record) this.visitors.send(visitor, record.answer);
    }
  }

  private hello(visitor: Visitor, key: string | null, now: number): void {
    if (key !== null && !this.knows(key)) {
      this.visitors.refuse(visitor, 'wrong-token', 'That token has never held a seat at this table.');
    } else if (!this.welcome(visitor, key, now)) this.visitors.refuseAsFull(visitor);
  }

  /** A refused buyer stays to watch. Even with no room for them they get the answer, since a refund hangs on it. */
  private sit(visitor: Visitor, command: Extract<Command, { type: 'sit' }>, now: number): void {
    const key = keyOf(command.token);
    const record = this.obey(visitor, key, command, now);
    if (!record) return;
    const welcomed = this.welcome(visitor, this.knows(key) ? key : visitor.key, now);
    this.visitors.send(visitor, record.answer);
    if (!welcomed) this.visitors.refuseAsFull(visitor);
  }

  /** Admits a socket and brings it up to date. A cash-out is handed over even when there is no room to stay. */
  private welcome(visitor: Visitor, key: string | null, now: number): boolean {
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

  /** Runs a command unless it was answered before. Returns `null` if its id was, but for another command. */
  private obey(visitor: Visitor, key: string, command: Command, now: number): AnswerRecord | null {
    const terms = JSON.stringify({ ...command, id: undefined, token: undefined });
    const before = this.store.answerTo(key, command.id);
    if (before?.terms === terms) return before;
    if (before) {
      this.complain(visitor, 'id-reused', 'That id was already used for something else.', command);
      return null;
    }
    const machine = this.machine(now);
    const sitting = command.type === 'sit';
    const hasLeft = sitting && this.store.cashOutOf(key) !== null;
    const record = { key, terms, answer: answer(machine, { key, hasLeft }, command) };
    this.commit(machine, record, sitting ? this.visitors.keys().add(key) : undefined);
    return record;
  }

  private contribute(visitor: Visitor, key: string, message: Contribution, now: number): void {
    const seat = seatOf(this.table, key);
    if (seat === null) this.complain(visitor, 'not-seated', 'You have left this table.');
    else if (message.saltHash !== this.table.next?.saltHash) {
      this.complain(visitor, 'stale', 'Those bytes are not for the deck that is announced.');
    } else {
      if (this.gathered.get(key)?.saltHash !== message.saltHash) this.gathered.set(key, message);
      const allIn = seated(this.table).every(([, one]) => one.contribution || this.gathered.has(one.key));
      if (allIn) this.storeContributions(now);
      else this.gatherUntil ??= now + GATHER_MS;
    }
  }

  private storeContributions(now: number): void {
    const machine = this.machine(now);
    for (const [key, { saltHash, bytes }] of this.gathered) contribute(machine, key, saltHash, bytes);
    this.gathered.clear();
    this.gatherUntil = null;
    this.commit(machine);
  }

  private collected(visitor: Visitor, key: string): void {
    const owed = this.store.cashOutOf(key);
    if (!owed) {
      this.complain(visitor, 'stale', 'There is no cash-out to collect: you are still seated.');
      return;
    }
    const cashOut = { ...owed, collected: true };
    if (!owed.collected) this.store.saveCashOut(key, cashOut);
    this.visitors.send(visitor, { type: 'cash-out', cashOut });
  }

  /** Does what is due, stores the outcome, then tells everyone. Says whether the table changed. */
  private commit(machine: TableMachine, answered?: AnswerRecord, connected = this.visitors.keys()): boolean {
    advance(machine, connected, newSalt);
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

  /** Builds one view per seat, and one for all the watchers. */
  private show(audience: readonly Visitor[], now: number): void {
    const texts = new Map<number | null, string>();
    for (const visitor of audience) {
      const seat = seatOf(this.table, visitor.key);
      const text =
        texts.get(seat) ??
        JSON.stringify({ type: 'view', now, view: viewTable(this.game, this.table, seat, this.timing) });
      texts.set(seat, text);
      this.visitors.send(visitor, text);
    }
  }

  private machine(now: number): TableMachine {
    return new TableMachine(this.game, this.table, now, this.timing);
  }

  private knows(key: string): boolean {
    return seatOf(this.table, key) !== null || this.store.cashOutOf(key) !== null;
  }

  private complain(visitor: Visitor, code: ErrorCode, message: string, about?: ClientMessage): void {
    this.visitors.send(visitor, { type: 'error', code, message, id: about && 'id' in about ? about.id : undefined });
  }
}
