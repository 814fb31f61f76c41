// The commands that mean the same at every kind of table, and how a refusal becomes an answer.
import type { Command } from '../../protocol/messages.ts';
import type { Answer } from '../../protocol/server-messages.ts';
import { type Hex, keccak256 } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import { parseWith } from '../../sdk/schema.ts';
import type { TableMachine } from '../../sdk/table/machine.ts';
import { refuseIf, TableRefusalError } from '../../sdk/table/refusal.ts';
import { hostOf, seatOf, type Table } from '../../sdk/table/state.ts';

/** A seat belongs to whoever holds its token. The table stores only this hash, so its storage gives no seat away. */
export function keyOf(token: Hex): Hex {
  return keccak256(token);
}

/** Runs `work`, and answers the command `id`. A broken rule is a refusal; any other error is a fault and is thrown. */
export function toAnswer(id: string, work: () => void): Answer {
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
  const seat = seatOf(table, key);
  if (seat === null) throw new TableRefusalError('seat-ended', 'You have left this table.');
  return seat;
}

/** Buying in and topping up are left out, because they depend on where the money is kept. */
type SeatCommand = Exclude<Command, { type: 'sit' | 'top-up' }>;

export function applySeatCommand(machine: TableMachine, seat: number, command: SeatCommand): void {
  switch (command.type) {
    case 'move':
      machine.move(seat, command.at, parseWith(machine.game.moveSchema, command.move, 'move'));
      break;
    case 'sit-out':
      machine.sitOut(seat);
      break;
    case 'sit-in':
      machine.sitIn(seat);
      break;
    case 'leave':
      machine.leave(seat, 'left');
      break;
    case 'close':
      refuseIf('not-host', hostOf(machine.table) !== seat && 'Only whoever has sat longest can close the table.');
      machine.close();
  }
}
