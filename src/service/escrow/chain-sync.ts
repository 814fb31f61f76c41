import { randomHex } from '../random.ts';
import { ChainReader } from './chain-reader.ts';
import { describeFault, NO_NODE, type Problem } from './dealer/order.ts';
import type { Dealer } from './dealer/reach.ts';
import type { EscrowMachine } from './machine.ts';
import { dutyOf } from './next-transaction.ts';
import { reconcile, setLost } from './reconcile.ts';
import type { EscrowedTable } from './state.ts';

/** How long after its invitation has expired a buy-in may still come to light, in milliseconds. */
const LATE_SEAT = 10 * 60_000;
/** So many refusals in a row are put down to a chain that moved on after it was read. */
const PATIENCE = 10;

/** What the liaison needs of its room. */
export interface Desk {
  readonly table: EscrowedTable;
  /** Stores a change and tells everyone. */
  change(work: (machine: EscrowMachine) => void): void;
}

/** Goes between one table and the chain. Each look reads what has happened, then asks for what is still undone. */
export class Liaison {
  private readonly desk: Desk;
  private readonly dealer: Dealer;
  private readonly reader: ChainReader;
  private readonly done: () => void;
  private looking: Promise<void> | null = null;
  private lookedAt = 0;
  /** The time between looks. It grows when they take long, so that many tables cannot swamp a slow node. */
  private pace = 0;
  /** Set when the next look should not wait. */
  private eager = false;
  private refusals = 0;
  private attempted: string | undefined;

  /** `done` is called after every look, so that the clocks can be set again. */
  constructor(desk: Desk, dealer: Dealer, done: () => void) {
    this.desk = desk;
    this.dealer = dealer;
    this.reader = new ChainReader(dealer.settings);
    this.done = done;
  }

  /** A moment in the chain's terms, in seconds. A chain that mines on demand is behind the clock. */
  chainTime(now: number): number {
    return Math.max(this.reader.time, Math.floor(now / 1000));
  }

  /** Every wake looks at the chain, unless it has only just been read. */
  wake(now: number): void {
    const due = Math.min(this.soonAt(now) ?? Infinity, this.lookedAt + this.pace);
    if (due <= now && this.desk.table.play.escrow.chain?.phase !== 'closed') void this.look();
  }

  /** Resolves after a look that began no earlier than this call. Anyone may ask for one, so they are spaced out. */
  async refresh(): Promise<void> {
    await this.looking;
    await scheduler.wait(Math.max(0, this.lookedAt + this.dealer.settings.poll / 4 - Date.now()));
    await this.look();
  }

  /** When to look again, if the table is waiting for the chain. */
  soonAt(now: number): number | null {
    const { table } = this.desk;
    const { hand, problem, lost } = table.play.escrow;
    if (this.looking || lost) return null;
    const duty = dutyOf(table, this.chainTime(now));
    if (this.eager || (duty && duty.kind !== this.attempted)) return now;
    return !problem && (duty || hand?.stage === 'waiting') ? this.lookedAt + this.pace : null;
  }

  /** When to look again at the latest, for as long as anything can happen on chain. */
  latestAt(now: number): number | null {
    const { table } = this.desk;
    const { invited, lost } = table.play.escrow;
    const live = table.seats.some(Boolean) || Math.max(...invited) * 1000 + LATE_SEAT > this.lookedAt;
    if (lost || table.status === 'closed' || !(live || dutyOf(table, this.chainTime(now)))) return null;
    return (this.looking ? now : this.lookedAt) + this.dealer.settings.idlePoll;
  }

  private look(): Promise<void> {
    const began = Date.now();
    this.looking ??= this.readAndOrder()
      .catch((error) => {
        console.warn(`A table could not read the chain: ${describeFault(error)}`);
        return NO_NODE;
      })
      .then((problem) => {
        const { escrow } = this.desk.table.play;
        if (escrow.lost || problem?.message === escrow.problem?.message) return;
        this.desk.change((machine) => machine.updateEscrow({ problem }));
      })
      .catch(console.error)
      .finally(() => {
        this.looking = null;
        this.lookedAt = Date.now();
        this.pace = Math.max(this.dealer.settings.poll, this.lookedAt - began);
        this.done();
      });
    return this.looking;
  }

  private async readAndOrder(): Promise<Problem | null> {
    const { desk, reader } = this;
    const currentDuty = () => {
      const duty = dutyOf(desk.table, this.chainTime(Date.now()));
      this.attempted = duty?.kind;
      return duty;
    };
    this.eager = false;
    currentDuty();
    const news = await reader.read(desk.table.play.escrow);
    desk.change((machine) => {
      setLost(machine, news === 'lost');
      if (news && news !== 'lost') reconcile(machine, news, () => randomHex(32));
    });

    const duty = currentDuty();
    if (!duty) return null;
    const { at, seen, riemannChange } = desk.table.play.escrow;
    const block = Math.max(reader.head?.block ?? 0, seen?.block ?? 0);
    const outcome = await this.dealer.send({ ...duty.order(), table: at.table, block });
    this.eager = outcome === 'sent';
    this.refusals = typeof outcome !== 'string' && outcome.code === 'refused' ? this.refusals + 1 : 0;
    if (typeof outcome === 'string') return null;
    if (duty.kind === 'riemann' && (outcome.code === 'refused' || outcome.code === 'budget')) {
      // Play goes on without it.
      desk.change((machine) => {
        if (machine.escrow.riemannChange === riemannChange) machine.updateEscrow({ riemannChange: null });
      });
    }
    return outcome.code === 'refused' && this.refusals <= PATIENCE ? null : outcome;
  }
}
