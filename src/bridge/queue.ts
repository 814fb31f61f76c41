import type { Round } from './host.ts';
import type { Row, Stake } from './row.ts';

/** How long a bet may go unconfirmed, a word may be late or a cancel unanswered before the player is told. */
export const PATIENCE_MS = 20_000;

const UNCONFIRMED = 'The casino has not confirmed the bet. It is not sent again; if it lands, you will see it here.';
const NO_RESULT = 'The casino has ended this round but has not said how. See its own history.';

/** A round that waits for its turn on screen, or has it. */
export interface Entry {
  round: Round;
  /** The host's latest row for it, once there is one. */
  row?: Row;
  timer?: ReturnType<typeof setTimeout>;
}

let keysGiven = 0;
const nextKey = () => `round-${++keysGiven}`;

export function isFinal({ status }: Round): boolean {
  return status !== 'pending' && status !== 'stuck';
}

/** The rounds to present, in order, and the moves of each. A round only ever goes forward. */
export class RoundQueue {
  readonly entries: Entry[] = [];
  readonly #onTimeout: () => void;

  constructor(onTimeout: () => void) {
    this.#onTimeout = onTimeout;
  }

  /** Queues a bet that has no row yet. */
  open({ bet, wager }: Stake): Entry {
    const entry = this.#add({ status: 'pending', step: 'opening', key: nextKey(), bet, wager });
    this.#wait(entry, () => this.fail(entry, UNCONFIRMED));
    return entry;
  }

  /** Queues a round that is known only from its row, once the row says enough. */
  resume(row: Row): void {
    if (row.kind === 'malformed') this.#add({ status: 'malformed', key: nextKey(), message: row.message }, row);
    else if (row.stake) this.follow(this.open(row.stake), row);
  }

  follow(entry: Entry, row: Row): void {
    const { round } = entry;
    if (round.status !== 'pending' && round.status !== 'stuck') return;
    entry.row = row;
    if (row.kind === 'finished') this.#end(entry, { ...row.stake, key: round.key });
    else if (row.kind === 'malformed') this.#end(entry, { status: 'malformed', key: round.key, message: row.message });
    else if (round.status === 'pending' && round.step === 'opening') {
      entry.round = { ...round, step: 'drawing' };
      this.#wait(entry, () => this.markStuck(entry, null));
    }
  }

  fail(entry: Entry, message: string): void {
    const { round } = entry;
    if (round.status !== 'pending' || entry.row) return;
    this.#end(entry, { status: 'failed', key: round.key, bet: round.bet, wager: round.wager, message });
  }

  /** Offers a cancel, unless the round has ended and only its result is missing. */
  markStuck(entry: Entry, message: string | null): void {
    const { round } = entry;
    if (round.status !== 'pending' && round.status !== 'stuck') return;
    const { key, bet, wager } = round;
    if (entry.row?.kind === 'incomplete') this.#end(entry, { status: 'malformed', key, message: NO_RESULT });
    else entry.round = { status: 'stuck', key, bet, wager, cancelling: false, message };
  }

  /** Marks a cancel as sent. False if the round is not stuck, or one is on its way already. */
  startCancel(entry: Entry): boolean {
    const { round } = entry;
    if (round.status !== 'stuck' || round.cancelling) return false;
    entry.round = { ...round, cancelling: true, message: null };
    this.#wait(entry, () => this.markStuck(entry, 'The casino has not confirmed the cancel.'));
    return true;
  }

  refuseCancel(entry: Entry, message: string): void {
    clearTimeout(entry.timer);
    this.markStuck(entry, message);
  }

  #add(round: Round, row?: Row): Entry {
    const entry = { round, row };
    this.entries.push(entry);
    return entry;
  }

  #end(entry: Entry, round: Round): void {
    clearTimeout(entry.timer);
    entry.round = round;
  }

  #wait(entry: Entry, giveUp: () => void): void {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => {
      giveUp();
      this.#onTimeout();
    }, PATIENCE_MS);
  }
}
