import type { Answer, Command } from '../../protocol/messages.ts';
import { type Hex, keccak256 } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import { parseWith } from '../../sdk/schema.ts';
import { dealIfDue } from '../../sdk/table/fair-deal.ts';
import { amountProblem, nameProblem } from '../../sdk/table/limits.ts';
import type { TableMachine } from '../../sdk/table/machine.ts';
import { TableRefusalError } from '../../sdk/table/refusal.ts';
import { hostOf, seatOf, type Table } from '../../sdk/table/state.ts';

// A play table: buy-ins are taken on the browser's word, and a seat belongs to whoever holds its token.

/** What a table keeps of a token. */
export function keyOf(token: Hex): Hex {
  return keccak256(token);
}

/** Notes who has a socket, and does all that is due. Call it on every wake, and again after every change. */
export function advance(machine: TableMachine, connected: ReadonlySet<string>, newSalt: () => Hex): void {
  machine.notePresence(connected);
  do machine.runClocks();
  while (dealIfDue(machine, newSalt));
}

/** Who sent a command. `hasLeft` says that the key's sitting has ended. */
export interface Sender {
  readonly key: string;
  readonly hasLeft: boolean;
}

/** Carries out or refuses a command that has not been answered before. The caller stores the answer with the table. */
export function answer(machine: TableMachine, sender: Sender, command: Command): Answer {
  return verdict(command.id, () => obey(machine, sender, command));
}

/** The answer to the command `id`, which `work` carries out or refuses. */
export function verdict(id: string, work: () => void): Answer {
  try {
    work();
    return { type: 'answer', id, ok: true };
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    const code = error instanceof TableRefusalError ? error.code : 'illegal';
    return { type: 'answer', id, ok: false, code, message: error.message };
  }
}

export function seatOrRefuse(table: Table, key: string): number {
  const index = seatOf(table, key);
  if (index === null) throw new TableRefusalError('seat-ended', 'You have left this table.');
  return index;
}

export function obey(machine: TableMachine, sender: Sender, command: Command): void {
  if (command.type === 'sit') {
    sit(machine, sender, command);
    return;
  }
  const index = seatOrRefuse(machine.table, sender.key);
  switch (command.type) {
    case 'move':
      machine.move(index, command.at, parseWith(machine.game.moveSchema, command.move, 'move'));
      break;
    case 'top-up':
      refuseIf('bad-amount', amountProblem(command.amount));
      machine.topUp(index, command.amount);
      break;
    case 'sit-out':
      machine.sitOut(index);
      break;
    case 'sit-in':
      machine.sitIn(index);
      break;
    case 'leave':
      machine.leave(index, 'left');
      break;
    case 'close':
      refuseIf('not-host', hostOf(machine.table) !== index && 'Only whoever has sat longest can close the table.');
      machine.close();
  }
}

function sit(machine: TableMachine, { key, hasLeft }: Sender, command: Extract<Command, { type: 'sit' }>): void {
  const { game, table } = machine;
  refuseIf('token-used', (hasLeft || seatOf(table, key) !== null) && 'A token is good for one sitting.');
  refuseIf('table-closed', table.status !== 'open' && 'This table has closed.');
  refuseIf('bad-name', nameProblem(command.name));
  refuseIf('bad-amount', amountProblem(command.amount));
  const free = [...table.seats.keys()].filter((index) => game.isFree(table.play, index));
  refuseIf('seat-taken', free.length === 0 && `All ${game.seats} seats are taken.`);
  const index = command.seat ?? free[0];
  refuseIf('seat-taken', !free.includes(index) && 'That seat is not free.');
  machine.sit(index, { key, name: command.name.trim(), buyIn: command.id, paidIn: command.amount });
}

export function refuseIf(code: TableRefusalError['code'], problem: string | null | false): void {
  if (problem) throw new TableRefusalError(code, problem);
}
