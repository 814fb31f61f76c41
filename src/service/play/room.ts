import { type ClientMessage, type Command, parseClientMessage } from '../../protocol/messages.ts';
import { contribute } from '../../sdk/table/fair-deal.ts';
import { TableMachine } from '../../sdk/table/machine.ts';
import { earliest, seated, seatOf } from '../../sdk/table/state.ts';
import { randomHex } from '../random.ts';
import { Room } from '../room.ts';
import type { AnswerRecord } from '../store.ts';
import type { Visitor } from '../visitors.ts';
import { advance, answer, keyOf } from './commands.ts';

const newSalt = () => randomHex(32);

/** All seats answer a new salt at about the same time. Waiting this long for the rest makes one write of five. */
const GATHER_MS = 250;

type Contribution = Extract<ClientMessage, { type: 'contribute' }>;

/** A play table: the seats make the word, and the money is a matter of stored records. */
export class PlayRoom extends Room {
  /** When {@link wake} must store the gathered contributions. */
  private gatherUntil: number | null = null;
  /** By key. Nobody has been told of them, so if they are lost their senders send them again. */
  private readonly gathered = new Map<string, Contribution>();

  override wake(now: number): void {
    if ((earliest(this.gatherUntil, this.table.dealsAt) ?? Infinity) <= now) this.storeContributions(now);
    else this.commit(this.machine(now));
  }

  override timerAt(): number | null {
    return this.gatherUntil;
  }

  override receive(visitor: Visitor, text: string, now: number): undefined {
    const message = parseClientMessage(text);
    if (message.type === 'hello') this.hello(visitor, message.token, now);
    else if (message.type === 'sit') this.sit(visitor, message, now);
    else if (visitor.key === null) this.complain(visitor, 'not-seated', 'Only a seated player can do that.', message);
    else if (message.type === 'contribute') this.contribute(visitor, visitor.key, message, now);
    else if (message.type === 'collected') this.collected(visitor, visitor.key);
    else {
      const record = this.command(visitor, visitor.key, message, now);
      if (record) this.visitors.send(visitor, record.answer);
    }
  }

  protected override machine(now: number): TableMachine {
    return new TableMachine(this.game, this.table, now, this.timing);
  }

  protected override advance(machine: TableMachine, connected: ReadonlySet<string>): void {
    advance(machine, connected, newSalt);
  }

  private command(visitor: Visitor, key: string, command: Command, now: number): AnswerRecord | null {
    return this.obey(visitor, key, command, now, (machine) => {
      const hasLeft = command.type === 'sit' && this.store.cashOutOf(key) !== null;
      return answer(machine, { key, hasLeft }, command);
    });
  }

  /** A refused buyer stays to watch. Even with no room for them they get the answer, since a refund hangs on it. */
  private sit(visitor: Visitor, command: Extract<Command, { type: 'sit' }>, now: number): void {
    const key = keyOf(command.token);
    const record = this.command(visitor, key, command, now);
    if (!record) return;
    const welcomed = this.welcome(visitor, this.knows(key) ? key : visitor.key, now);
    this.visitors.send(visitor, record.answer);
    if (!welcomed) this.visitors.refuseAsFull(visitor);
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
}
