import { randomHex } from '../random.ts';
import { ChainReader } from './chain-reader.ts';
import type { Dealer } from './dealer/dealer-object.ts';
import { describeFault, NO_NODE, type Problem } from './dealer/order.ts';
import type { EscrowMachine } from './machine.ts';
import { nextTransaction } from './next-transaction.ts';
import { reconcile, setLost } from './reconcile.ts';
import type { EscrowedTable } from './state.ts';

/** How long after its invitation has expired a buy-in may still come to light, in milliseconds. */
const LATE_SEAT = 10 * 60_000;
/** The contract refuses a call if the chain moved on after it was read, so this many in a row are not shown. */
const HIDDEN_REFUSALS = 10;

/** What a {@link ChainSync} needs of its room. */
interface SyncedRoom {
  readonly table: EscrowedTable;
  /** Stores a change and tells everyone. */
  change(work: (machine: EscrowMachine) => void): void;
}

/** Keeps one table in step with the chain. Each poll reads what has happened, then orders what is still undone. */
export class ChainSync {
  readonly #room: SyncedRoom;
  readonly #dealer: Dealer;
  readonly #reader: ChainReader;
  readonly #onPolled: () => void;
  #polling: Promise<void> | null = null;
  #polledAt = 0;
  /** The time between polls. It grows when they take long, so that many tables cannot swamp a slow node. */
  #interval = 0;
  /** Whether a transaction has just been sent, so that the next poll should not wait. */
  #justSent = false;
  #refusals = 0;
  /** The kind of transaction that the last poll found due. Another kind is ordered at once. */
  #attemptedKind: string | undefined;

  /** `onPolled` is called after every poll, so that the alarm and the timer can be set again. */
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

  /** Every wake polls the chain, unless it has only just been read. */
  wake(now: number): void {
    const due = Math.min(this.pollAt(now) ?? Infinity, this.#polledAt + this.#interval);
    if (due <= now && this.#room.table.play.escrow.chain?.phase !== 'closed') void this.#poll();
  }

  /** Resolves after a poll that began no earlier than this call. Anyone may ask for one, so they are spaced out. */
  async refresh(): Promise<void> {
    await this.#polling;
    await scheduler.wait(Math.max(0, this.#polledAt + this.#dealer.settings.poll / 4 - Date.now()));
    await this.#poll();
  }

  /** When to poll again, if the table is waiting for the chain. */
  pollAt(now: number): number | null {
    const { table } = this.#room;
    const { hand, problem, lost } = table.play.escrow;
    if (this.#polling || lost) return null;
    const next = nextTransaction(table, this.chainTime(now));
    if (this.#justSent || (next && next.kind !== this.#attemptedKind)) return now;
    return !problem && (next || hand?.stage === 'waiting') ? this.#polledAt + this.#interval : null;
  }

  /** When to poll again at the latest, for as long as anything can happen on chain. */
  idlePollAt(now: number): number | null {
    const { table } = this.#room;
    const { invited, lost } = table.play.escrow;
    const live = table.seats.some(Boolean) || Math.max(...invited) * 1000 + LATE_SEAT > this.#polledAt;
    if (lost || table.status === 'closed' || !(live || nextTransaction(table, this.chainTime(now)))) return null;
    return (this.#polling ? now : this.#polledAt) + this.#dealer.settings.idlePoll;
  }

  #poll(): Promise<void> {
    const began = Date.now();
    this.#polling ??= this.#readAndOrder()
      .catch((error) => {
        console.warn(`A table could not read the chain: ${describeFault(error)}`);
        return NO_NODE;
      })
      .then((problem) => {
        const { escrow } = this.#room.table.play;
        if (escrow.lost || problem?.message === escrow.problem?.message) return;
        this.#room.change((machine) => machine.updateEscrow({ problem }));
      })
      .catch(console.error)
      .finally(() => {
        this.#polling = null;
        this.#polledAt = Date.now();
        this.#interval = Math.max(this.#dealer.settings.poll, this.#polledAt - began);
        this.#onPolled();
      });
    return this.#polling;
  }

  async #readAndOrder(): Promise<Problem | null> {
    const room = this.#room;
    const reader = this.#reader;
    const noteNext = () => {
      const next = nextTransaction(room.table, this.chainTime(Date.now()));
      this.#attemptedKind = next?.kind;
      return next;
    };
    this.#justSent = false;
    noteNext();
    const update = await reader.read(room.table.play.escrow);
    room.change((machine) => {
      setLost(machine, update === 'lost');
      if (update && update !== 'lost') reconcile(machine, update, () => randomHex(32));
    });

    const next = noteNext();
    if (!next) return null;
    const { at, seen, riemannChange } = room.table.play.escrow;
    const block = Math.max(reader.head?.block ?? 0, seen?.block ?? 0);
    const outcome = await this.#dealer.send({ ...next.order(), table: at.table, block });
    this.#justSent = outcome === 'sent';
    this.#refusals = typeof outcome !== 'string' && outcome.code === 'refused' ? this.#refusals + 1 : 0;
    if (typeof outcome === 'string') return null;
    if (next.kind === 'riemann' && (outcome.code === 'refused' || outcome.code === 'budget')) {
      // The change of Riemann is dropped, so that play can go on.
      room.change((machine) => {
        if (machine.escrow.riemannChange === riemannChange) machine.updateEscrow({ riemannChange: null });
      });
    }
    return outcome.code === 'refused' && this.#refusals <= HIDDEN_REFUSALS ? null : outcome;
  }
}
