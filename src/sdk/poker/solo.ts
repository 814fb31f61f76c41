import type { Hex } from '../bytes.ts';
import { formatJbits } from '../cents.ts';
import { makeDeck } from '../table/deal.ts';
import { nameProblem, TIMING, type Timing } from '../table/limits.ts';
import { TableMachine } from '../table/machine.ts';
import { TableRefusalError } from '../table/refusal.ts';
import { emptyTable, parseTable, type Table, wakeAt } from '../table/state.ts';
import { type TableView, viewTable } from '../table/view.ts';
import { ANTE, soloStake } from './deal.ts';
import { BuyInError, TablePhaseError } from './errors.ts';
import type { PokerEntry } from './log.ts';
import { sit } from './seating/changes.ts';
import { openTable } from './seating/state.ts';
import { SOLO_HOUSE, SOLO_PLAYER } from './seats.ts';
import { type PokerMove, pokerGame } from './table-game.ts';
import { type PokerState, seatingOf } from './table-state.ts';
import type { PokerView } from './table-view.ts';

// Solo Poker runs on the table machine too. Here the page draws the random word, and the money sits in the bank.

export type SoloTable = Table<PokerState>;

/** A new state, and the cents that must leave and enter the bank in the transaction that stores it. */
export interface SoloStep {
  readonly table: SoloTable;
  /** The stack brought to a hand that was just dealt. */
  readonly debit: number;
  /** The stack taken from a hand that just ended. */
  readonly credit: number;
  readonly log: readonly PokerEntry[];
}

/** Nobody is kept waiting, so the player has no clock. */
const SOLO_TIMING: Timing = { ...TIMING, turn: Infinity };

const soloGame: typeof pokerGame = {
  ...pokerGame,
  empty: { ...pokerGame.empty, mode: 'solo', seats: sit(openTable(), SOLO_HOUSE, ANTE).seats },
  // Both seats are there from the start, so that their tallies last, but chips come only with a deal.
  sit: (state, seat) => withStacks({ ...state, seats: sit(seatingOf(state), seat, ANTE).seats }, 0),
  topUp: (state, _, cents) => withStacks(state, cents),
};

function withStacks(state: PokerState, stack: number): PokerState {
  return { ...state, seats: state.seats.map((one) => one && { ...one, stack }) };
}

function step(table: SoloTable, now: number, work: (machine: TableMachine<PokerState, PokerMove, PokerEntry>) => void) {
  const machine = new TableMachine(soloGame, table, now, SOLO_TIMING);
  work(machine);
  const credit = machine.log.length > 0 ? soloGame.cashOut(machine.table.play, SOLO_PLAYER) : 0;
  return { table: machine.table, debit: 0, credit, log: machine.log };
}

export function openSolo(now: number): SoloTable {
  const player = { name: 'You', key: 'solo', buyIn: 'solo', paidIn: 0 };
  return step(emptyTable(soloGame, now), now, (machine) => machine.sit(SOLO_PLAYER, player)).table;
}

export function parseSolo(stored: unknown): SoloTable {
  return parseTable(soloGame, stored);
}

/** Deals a hand from two fresh random words. `balance` is the bank's, in cents. */
export function dealSolo(
  table: SoloTable,
  { name = 'You', balance, salt, word }: { name?: string; balance: number; salt: Hex; word: Hex },
  now: number,
): SoloStep {
  const problem = nameProblem(name);
  if (problem) throw new TableRefusalError('bad-name', problem);
  if (table.turn) throw new TablePhaseError('The next deal must wait until this hand is over.');
  if (balance < ANTE) throw new BuyInError(`The ante is 1.00 jbit, and the bank has ${formatJbits(balance)}.`);
  const debit = soloStake(balance);
  const dealt = step(table, now, (machine) => {
    machine.updateSeat(SOLO_PLAYER, { name });
    machine.topUp(SOLO_PLAYER, debit);
    machine.startRound([SOLO_PLAYER], () => makeDeck(salt, word));
  });
  return { ...dealt, debit };
}

/** The player's action, such as `bet 2`. `at` is that of the view they chose it from, if it may be out of date. */
export function moveSolo(table: SoloTable, move: string, now: number, at = table.at): SoloStep {
  if (!table.turn) throw new TablePhaseError('No hand is in play.');
  return step(table, now, (machine) => machine.move(SOLO_PLAYER, at, move));
}

/** Makes Riemann's move if it is due; otherwise the same table comes back. */
export function tickSolo(table: SoloTable, now: number): SoloStep {
  return step(table, now, (machine) => machine.runClocks());
}

/** When to call {@link tickSolo}; `null` while the table waits for the player. */
export function soloWakeAt(table: SoloTable): number | null {
  return wakeAt(table, SOLO_TIMING);
}

export function soloView(table: SoloTable): TableView<PokerView> {
  return viewTable(soloGame, table, SOLO_PLAYER, SOLO_TIMING);
}
