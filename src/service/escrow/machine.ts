import { actionsOf } from '../../chain/escrow/moves.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import { replayHand } from '../../sdk/poker/record.ts';
import { SEATS } from '../../sdk/poker/seats.ts';
import { makeDeck } from '../../sdk/table/deal.ts';
import type { Timing } from '../../sdk/table/limits.ts';
import { type Leaver, TableMachine } from '../../sdk/table/machine.ts';
import { escrowedGame } from './game.ts';
import type { Escrow, EscrowedHand, EscrowedState, EscrowedTable } from './state.ts';

/** The next hand is on chain at once and its hour is running, so the last result gets only a short rest. */
const LONGEST_PAUSE = 2000;

/** The table machine for an escrow, where the chain starts each hand, supplies its word and frees each seat. */
export class EscrowMachine extends TableMachine<EscrowedState, string, PokerEntry> {
  /** Whether the chain has voided a hand that was played out, and so is in the log already. */
  lastEntryVoided = false;

  constructor(table: EscrowedTable, now: number, timing: Timing) {
    super(escrowedGame, table, now, { ...timing, pause: Math.min(timing.pause, LONGEST_PAUSE) });
  }

  get escrow(): Escrow {
    return this.table.play.escrow;
  }

  updatePlay(change: Partial<EscrowedState>): void {
    this.update({ play: { ...this.table.play, ...change } });
  }

  updateEscrow(change: Partial<Escrow>): void {
    this.updatePlay({ escrow: { ...this.escrow, ...change } });
  }

  updateHand(change: Partial<EscrowedHand>): void {
    this.updateEscrow({ hand: { ...(this.escrow.hand as EscrowedHand), ...change } });
  }

  /** Does all that is due and needs no chain. */
  advance(connected: ReadonlySet<string>): void {
    if (this.escrow.lost) return;
    this.notePresence(connected);
    this.#startIfDue();
    this.runClocks();
    const [entry] = this.log;
    if (!entry || this.escrow.hand?.stage !== 'playing') return;
    const hand = replayHand(entry.record);
    const away = hand.moves.filter(({ action }) => action.kind === 'away').map(({ seat }) => seat);
    this.updateHand({ stage: 'settling', actions: actionsOf(hand), away: [...new Set(away)] });
  }

  /** Ends the hand that the chain has voided, at whatever stage it was. */
  voidHand(): void {
    const { stage, tallies } = this.escrow.hand as EscrowedHand;
    if (stage === 'settling') {
      const { seats } = this.table.play;
      this.updatePlay({ seats: seats.map((one, seat) => one && { ...one, ...tallies[seat] }) });
      this.lastEntryVoided = true;
    }
    this.updatePlay({ running: null });
    this.update({ at: this.table.at + 1, turn: null, dealsAt: null });
    this.endRound();
  }

  /** A leaver keeps the seat until the chain has paid them. A closing table pays everyone in one transaction. */
  protected override unseat(leavers: readonly Leaver[]): void {
    for (const [seat, reason] of leavers) if (reason !== 'closed') this.updateSeat(seat, { leaving: reason });
  }

  /** The hand's number and its seats are those of the deal event, whatever the table had asked for. */
  #startIfDue(): void {
    const { hand, chain } = this.escrow;
    const word = chain?.hand?.word;
    if (hand?.stage !== 'waiting' || !hand.salt || !word) return;
    const { restUntil, dealsAt, seats, play } = this.table;
    if (!this.isDue(restUntil)) {
      if (dealsAt !== restUntil) this.update({ dealsAt: restUntil });
      return;
    }
    const { salt, number, dealtIn } = hand;
    const humans = dealtIn.filter((seat) => seats[seat]);
    for (const seat of humans) if (seats[seat]?.leaving) this.updateSeat(seat, { away: true });
    const tallies = SEATS.map((seat) => {
      const one = dealtIn.includes(seat) ? play.seats[seat] : null;
      return one && (one.kind === 'human' ? { net: one.net, handsWon: one.handsWon } : { handsWon: one.handsWon });
    });
    this.updateHand({ stage: 'playing', tallies });
    this.startRound(humans, () => makeDeck(salt, word), number);
  }
}
