import { type Hex, keccak256 } from '../bytes.ts';
import { makeDeck, wordFrom } from './deal.ts';
import type { TableMachine } from './machine.ts';
import { seated } from './state.ts';

// Where a play table's word comes from: the table commits to a salt, and then every seat adds bytes of its own.

/** Takes a seat's bytes, if they are its first for the announced salt. */
export function contribute(machine: TableMachine, key: string, saltHash: Hex, bytes: Hex): void {
  if (machine.table.next?.saltHash !== saltHash) return;
  for (const [index, seat] of seated(machine.table)) {
    if (seat.key === key && seat.contribution === null) machine.updateSeat(index, { contribution: bytes });
  }
}

/** Notes who has a socket, and does all that is due at a play table. Call it on every wake and after every change. */
export function advance(machine: TableMachine, connected: ReadonlySet<string>, newSalt: () => Hex): void {
  machine.notePresence(connected);
  do machine.runClocks();
  while (dealIfDue(machine, newSalt));
}

/** Between rounds, announces a salt if none is waiting and starts a round if it is due. Returns whether it started one. */
function dealIfDue(machine: TableMachine, newSalt: () => Hex): boolean {
  if (machine.table.turn || machine.table.status !== 'open') return false;
  const { salt } = machine.table.next ?? announce(machine, newSalt());
  const { game, table, timing, now } = machine;

  const expected = seated(table).filter(
    ([at, seat]) => !seat.sittingOut && game.readiness(table.play, at) !== 'unable',
  );
  const ready = expected
    .filter(([, seat]) => seat.contribution !== null && seat.disconnectedSince === null)
    .map(([at]) => at)
    .filter((at) => game.readiness(table.play, at) === 'ready');

  const canStart = table.pausedAt === undefined && game.canStart(table.play, ready);
  const readySince = canStart ? (table.readySince ?? now) : null;
  const wait = ready.length < expected.length ? timing.contribution : 0;
  const dealsAt = readySince === null ? null : Math.max(table.restUntil, readySince + wait);
  if (!machine.isDue(dealsAt)) {
    if (readySince !== table.readySince || dealsAt !== table.dealsAt) machine.update({ readySince, dealsAt });
    return false;
  }

  machine.startRound(ready, () => {
    const contributions = table.seats.map((seat, at) => (seat && ready.includes(at) ? seat.contribution : null));
    machine.update({ next: null });
    for (const [at] of seated(table)) machine.updateSeat(at, { contribution: null });
    return makeDeck(salt, wordFrom(contributions), contributions);
  });
  return true;
}

function announce(machine: TableMachine, salt: Hex) {
  const next = { salt, saltHash: keccak256(salt) };
  machine.update({ next });
  return next;
}
