import { dequal } from 'dequal';
import { MINUTE } from '../allowance.ts';
import { randomHex } from '../random.ts';
import { ChainReader } from './chain-reader.ts';
import type { Dealer } from './dealer/dealer-object.ts';
import { describeFault, NO_NODE, type Problem } from './dealer/order.ts';
import { REPORT_EVERY, type TableReport } from './dealer/roster.ts';
import type { EscrowMachine } from './machine.ts';
import { type NextTransaction, nextTransaction } from './next-transaction.ts';
import { forgetInvitations, reconcile, setLost } from './reconcile.ts';
import { type EscrowedTable, isInUse } from './state.ts';

/** The contract refuses a call if the chain moved on after it was read, so this many in a row are not shown. */
const HIDDEN_REFUSALS = 10;
/** Public nodes stumble all the time, so this many failed polls in a row are not shown. */
const HIDDEN_FAULTS = 2;
/** A lost table looks for its chain less and less often, but at least this often. */
const LOST_POLL = 10 * MINUTE;

/** How long a lost table waits before it looks for its chain again. */
export function lostInterval({ emptySince }: EscrowedTable, now: number, shortest: number): number {
  return Math.max(shortest, Math.min((now - (emptySince ?? now)) / 10, LOST_POLL));
}

/** What work that waits for the chain needs of its room. */
export interface SyncedRoom {
  readonly table: EscrowedTable;
  /** Stores a change and tells everyone. */
  change<Result>(work: (machine: EscrowMachine) => Result): Result;
}

/**
 * Keeps one table in step with the chain. Each poll reads what has happened, then orders what is still undone. A poll
 * never starts the next: an alarm or a message does, since Cloudflare gives each of those its own allowance of requests.
 */
export class ChainSync {
  readonly #room: SyncedRoom;
  readonly #dealer: Dealer;
  readonly #reader: ChainReader;
  readonly #onPolled: () => void;
  #polling: Promise<void> | null = null;
  #finishing = false;
  #polledAt = 0;
  /** The time between polls. It grows when they take long, so that many tables cannot swamp a slow node. */
  #interval = 0;
  /** Whether a transaction has just been sent or logs are still to be read, so that the next poll should not wait. */
  #hurry = false;
  #refusals = 0;
  #faults = 0;
  /** The kind of transaction that the last poll found due. Another kind is ordered at once. */
  #attemptedKind: string | undefined;
  #orderedDeal = false;
  #reported?: { readonly report: TableReport | null; readonly at: number };

  /** `onPolled` is called after every poll, so that the alarm can be set again. */
  constructor(room: SyncedRoom, dealer: Dealer, onPolled: () => void) {
    this.#room = room;
    this.#dealer = dealer;
    this.#reader = new ChainReader(dealer.settings);
    this.#onPolled = onPolled;
  }

  /** A moment in the chain's terms, in seconds. A chain that mines on demand is behind the clock. */
  chainTime(now: number): number {
    return Math.max(this.#reader.time, Math.floor(now / 1000));
  }

  /** Whether the service deals for another escrow than the table's. It takes no request to tell. */
  get isMisplaced(): boolean {
    return !this.#reader.servesEscrowOf(this.#room.table.play.escrow);
  }

  /** Polls if that is due. Where players sit, or the chain is lost, whatever wakes the table brings the next poll forward. */
  wake(now: number): void {
    if (this.#finishing) return;
    const { seats, play } = this.#room.table;
    const spacing = play.escrow.lost || this.#faults > 0 ? this.#dealer.settings.idlePoll : this.#interval;
    const early = play.escrow.lost || seats.some(Boolean) ? this.#polledAt + spacing : Infinity;
    if (Math.min(this.pollAt(now) ?? Infinity, early) <= now) void this.#poll();
  }

  /** Resolves after a poll that began no earlier than this call. Anyone may ask for one, so they are spaced out. */
  async refresh(): Promise<void> {
    await this.#polling;
    await scheduler.wait(Math.max(0, this.#polledAt + this.#dealer.settings.poll / 2 - Date.now()));
    await this.#poll();
  }

  /** When to poll again, or `null` while nothing can happen to the table on chain. */
  pollAt(now: number): number | null {
    const { table } = this.#room;
    const { hand, problem, lost } = table.play.escrow;
    const { idlePoll } = this.#dealer.settings;
    if (!isInUse(table)) return null;
    // This alarm outlives the object, in case that is stopped during the poll.
    const last = this.#polling ? now : this.#polledAt;
    if (lost) return last + lostInterval(table, now, idlePoll);
    if (this.#polling) return last + idlePoll;
    const next = this.#next(now);
    if (this.#hurry || (next && next.kind !== this.#attemptedKind)) return now;
    if (this.#faults > 0) return last + Math.min(this.#interval * 2 ** (this.#faults - 1), idlePoll);
    return last + (!problem && (next || hand?.stage === 'waiting') ? this.#interval : idlePoll);
  }

  #next(now: number): NextTransaction | null {
    return nextTransaction(this.#room.table, now, this.chainTime(now));
  }

  #poll(): Promise<void> {
    const began = Date.now();
    this.#polling ??= this.#readAndOrder()
      .catch((error) => {
        console.warn(`A table could not read the chain: ${describeFault(error)}`);
        return NO_NODE;
      })
      .then((problem) => this.#show(problem))
      .then(() => this.#report())
      .catch(console.error)
      .finally(() => {
        this.#polling = null;
        this.#polledAt = Date.now();
        this.#interval = Math.max(this.#dealer.settings.poll, this.#polledAt - began);
        this.#finishing = true;
        try {
          this.#onPolled();
        } finally {
          this.#finishing = false;
        }
      });
    return this.#polling;
  }

  async #readAndOrder(): Promise<Problem | null> {
    const room = this.#room;
    const noteNext = () => {
      const next = this.#next(Date.now());
      this.#attemptedKind = next?.kind;
      return next;
    };
    this.#hurry = false;
    noteNext();
    const reading = await this.#reader.read(room.table.play.escrow);
    room.change((machine) => {
      setLost(machine, reading.kind === 'lost');
      if (reading.kind === 'changed') reconcile(machine, reading.update, () => randomHex(32));
      if (reading.kind !== 'behind') forgetInvitations(machine, this.chainTime(machine.now));
      else if (reading.backlog !== machine.escrow.backlog) machine.updateEscrow({ backlog: reading.backlog });
    });
    const next = noteNext();
    if (reading.kind === 'behind') {
      if (reading.fault) throw reading.fault;
      this.#hurry = true;
      return null;
    }
    if (next) return this.#order(next);

    const { at, lost, hand } = room.table.play.escrow;
    if (lost || (this.#orderedDeal && !hand)) await this.#dealer.object().withdrawDeal(at.table);
    this.#orderedDeal = false;
    return null;
  }

  async #order(next: NextTransaction): Promise<Problem | null> {
    const { at, seen, riemannChange } = this.#room.table.play.escrow;
    const block = Math.max(this.#reader.head?.block ?? 0, seen?.block ?? 0);
    const order = next.order();
    this.#orderedDeal = order.charge?.kind === 'deal';
    const outcome = await this.#dealer.object().send({ ...order, table: at.table, block });
    this.#hurry = outcome === 'sent';
    this.#refusals = typeof outcome !== 'string' && outcome.code === 'refused' ? this.#refusals + 1 : 0;
    if (typeof outcome === 'string') return null;
    if (next.kind === 'riemann' && (outcome.code === 'refused' || outcome.code === 'budget')) {
      // The change of Riemann is dropped, so that play can go on.
      this.#room.change((machine) => {
        if (machine.escrow.riemannChange === riemannChange) machine.updateEscrow({ riemannChange: null });
      });
    }
    return outcome.code === 'refused' && this.#refusals <= HIDDEN_REFUSALS ? null : outcome;
  }

  #show(problem: Problem | null): void {
    const { escrow } = this.#room.table.play;
    this.#faults = problem?.message === NO_NODE.message ? this.#faults + 1 : 0;
    if (this.#faults > 0 && this.#faults <= HIDDEN_FAULTS) return;
    if (escrow.lost || problem?.message === escrow.problem?.message) return;
    this.#room.change((machine) => machine.updateEscrow({ problem }));
  }

  /** Tells the dealer's object how the table is doing, for `/health`. */
  async #report(): Promise<void> {
    const { table } = this.#room;
    const [report, now] = [reportOf(table), Date.now()];
    if (this.#reported && dequal(report, this.#reported.report) && now < this.#reported.at + REPORT_EVERY) return;
    await this.#dealer.object().report(table.play.escrow.at.table, report);
    this.#reported = { report, at: now };
  }
}

function reportOf({ seats, emptySince, play }: EscrowedTable): TableReport | null {
  const { hand, chain, problem, lost } = play.escrow;
  const players = seats.filter(Boolean).length;
  if (players === 0) return null;
  return {
    players,
    hand: hand && { number: hand.number, deadline: hand.deadline, awaitsWord: !chain?.hand?.word },
    problem,
    lostAt: lost ? emptySince : null,
  };
}
