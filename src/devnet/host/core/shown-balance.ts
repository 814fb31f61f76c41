import type { Session } from '../../../chain/casino/session.ts';

/** A bet that this page placed, from the call until its payout is in the shown balance. */
interface Hold {
  /** The id is known once the bet is on chain. */
  id?: string;
  revealed: boolean;
}

/** The balance that the player sees. It changes with the calls, and keeps every payout back until its reveal. */
export class ShownBalance {
  amount = 0n;
  /** Counts the changes, so that a read of the chain that was overtaken by one can be dropped. */
  changes = 0;
  readonly holds = new Set<Hold>();
  /** Losses close by themselves, but listing one before its reveal would spoil the replay. */
  readonly #unrevealedLosses = new Set<string | undefined>();

  add(change: bigint): void {
    this.amount += change;
    this.changes++;
  }

  hold(wager: bigint): Hold {
    const hold = { revealed: false };
    this.holds.add(hold);
    this.add(-wager);
    return hold;
  }

  release(hold: Hold, amount: bigint): void {
    this.holds.delete(hold);
    this.add(amount);
  }

  /** An early reveal waits for its payout. An unknown id or a repeat does nothing. */
  reveal(id: string): void {
    this.#unrevealedLosses.delete(id);
    for (const hold of this.holds) if (hold.id === id) hold.revealed = true;
  }

  isHiding(id: string): boolean {
    return this.#unrevealedLosses.has(id) || [...this.holds].some((hold) => hold.id === id);
  }

  /** Closes the rounds that have paid nothing, or whose payout has been revealed. */
  settle(sessions: readonly Session[]): void {
    for (const hold of this.holds) {
      const payout = sessions.find(({ id }) => id === hold.id)?.payout;
      if (payout === 0n && !hold.revealed) this.#unrevealedLosses.add(hold.id);
      if (payout === 0n || (payout && hold.revealed)) this.release(hold, payout);
    }
  }
}
