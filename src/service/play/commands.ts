// At a play table a buy-in is taken on the browser's word, so sitting down and topping up are plain commands.
import type { Command } from '../../protocol/messages.ts';
import type { Answer } from '../../protocol/server-messages.ts';
import { amountProblem, LIMITS } from '../../sdk/table/limits.ts';
import type { TableMachine } from '../../sdk/table/machine.ts';
import { refuseIf } from '../../sdk/table/refusal.ts';
import { seatOf } from '../../sdk/table/state.ts';
import { applySeatCommand, refuseIfLocked, seatOrRefuse, toAnswer } from '../room/commands.ts';
import { seatName } from '../room/names.ts';

/** Who sent a command. `hasLeft` says that the key's sitting has ended. */
interface Sender {
  readonly key: string;
  readonly hasLeft: boolean;
}

/** Applies or refuses a command. The caller stores the answer with the table. */
export function applyCommand(machine: TableMachine, sender: Sender, command: Command): Answer {
  return toAnswer(command.id, () => {
    if (command.type === 'sit') return sit(machine, sender, command);
    const seat = seatOrRefuse(machine.table, sender.key);
    if (command.type !== 'top-up') return applySeatCommand(machine, seat, command);
    refuseIf('bad-amount', amountProblem(command.amount));
    takePayment(machine, () => machine.topUp(seat, command.amount));
  });
}

function sit(machine: TableMachine, { key, hasLeft }: Sender, command: Extract<Command, { type: 'sit' }>): void {
  const { game, table } = machine;
  refuseIf('token-used', (hasLeft || seatOf(table, key) !== null) && 'A token is good for one sitting.');
  refuseIf('table-closed', table.status !== 'open' && 'This table has closed.');
  refuseIfLocked(table);
  refuseIf('bad-amount', amountProblem(command.amount));
  const free = [...table.seats.keys()].filter((index) => game.isFree(table.play, index));
  refuseIf('seat-taken', free.length === 0 && `All ${game.seats} seats are taken.`);
  const index = command.seat ?? free[0];
  refuseIf('seat-taken', !free.includes(index) && 'That seat is not free.');
  const name = seatName(table, index, command.name);
  takePayment(machine, () => machine.sit(index, { key, name, buyIn: command.id, paidIn: command.amount }));
}

/** The record of a payment is never forgotten, so a table takes only so many. */
function takePayment(machine: TableMachine, take: () => void): void {
  const { payments = 0 } = machine.table;
  refuseIf(
    'table-full',
    payments >= LIMITS.paymentsPerTable &&
      `A table takes at most ${LIMITS.paymentsPerTable} buy-ins and top-ups. Open a new table.`,
  );
  take();
  machine.update({ payments: payments + 1 });
}
