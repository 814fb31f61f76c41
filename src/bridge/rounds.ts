import { type Entry, isFinal, RoundQueue } from './queue.ts';
import { isSameStake, type Row, type Stake } from './row.ts';

/** Allows for a chain whose clock is behind the player's. */
const CLOCK_SLACK_SECONDS = 60;

/** A bet whose row has not been found. It outlives a failure, because a rejected or silent call may still land. */
interface Attempt {
  readonly stake: Stake;
  readonly entry: Entry;
  readonly placedAt: number;
  /** Past rounds had arrived before the bet, so an unseen row is not one of them. */
  readonly afterHistory: boolean;
  sessionKey?: string;
}

/** Sorts one player's rows into rounds to present, each once, and history. */
export class Rounds {
  readonly queue: RoundQueue;
  /** Session ids that are history, with the key under which each is listed. */
  readonly past = new Map<string, string>();
  /** Session ids whose payout the host may be withholding, and that nothing on screen waits for. */
  readonly toReveal = new Set<string>();
  readonly #attempts = new Set<Attempt>();
  /** Session ids that were under way during this visit. */
  readonly #live = new Set<string>();
  /** Session ids whose unreadable row the player has been told of. */
  readonly #reported = new Set<string>();
  #hasHistory = false;
  #isFirstList = true;

  constructor(onTimeout: () => void) {
    this.queue = new RoundQueue(onTimeout);
  }

  place(stake: Stake): Attempt {
    const entry = this.queue.open(stake);
    const attempt = { stake, entry, placedAt: Date.now() / 1000, afterHistory: this.#hasHistory };
    this.#attempts.add(attempt);
    return attempt;
  }

  /** Takes the key that `openSession` returned. It overrules any guess made meanwhile. */
  confirm(attempt: Attempt, sessionKey: string): void {
    attempt.sessionKey = sessionKey;
    if (attempt.entry.row?.sessionKey !== sessionKey) this.#attempts.add(attempt);
  }

  /** Ends the round on screen, if it has this key and is final. */
  close(key: string): void {
    const [entry] = this.queue.entries;
    if (entry?.round.key !== key || !isFinal(entry.round)) return;
    this.queue.entries.shift();
    if (!entry.row) return;
    const { id } = entry.row;
    if (!this.#reported.has(id)) this.toReveal.add(id);
    // A row that was unreadable is presented after all if a later push repairs it.
    if (entry.round.status === 'malformed') this.#reported.add(id);
    else this.past.set(id, key);
  }

  sync(rows: readonly Row[]): void {
    for (const row of rows.toReversed()) {
      if (row.kind !== 'optimistic') this.#sort(row);
      // Only a reload of the frame alone meets a bet on its way that this page did not place.
      else if (this.#isFirstList && row.stake) this.place(row.stake);
    }
    this.#isFirstList = false;
    this.#hasHistory ||= rows.some(({ kind }) => kind !== 'optimistic');
  }

  #sort(row: Row): void {
    const { id, kind } = row;
    if (this.past.has(id) || (this.#reported.has(id) && kind !== 'finished')) return;
    const queued = this.queue.entries.find((entry) => entry.row?.id === id);
    if (queued) this.queue.follow(queued, row);
    else this.#admit(row);
  }

  #admit(row: Row): void {
    const attempt = this.#attemptFor(row);
    if (attempt) this.#attempts.delete(attempt);
    if (attempt || row.kind === 'open') this.#live.add(row.id);

    if (attempt && isWaiting(attempt)) this.queue.follow(attempt.entry, row);
    else if (this.#live.has(row.id)) this.queue.resume(row);
    else if (row.kind !== 'incomplete' && ![...this.#attempts].some(lacksSessionKey)) this.#addToHistory(row);
  }

  /** A reload of the frame alone can leave a win hidden, and nothing marks which. Revealing twice is harmless. */
  #addToHistory(row: Row): void {
    if (row.kind !== 'finished' || row.stake.payout > 0n) this.toReveal.add(row.id);
    this.past.set(row.id, `session-${row.id}`);
  }

  #attemptFor(row: Row): Attempt | undefined {
    const attempts = [...this.#attempts];
    const named = attempts.find(({ sessionKey }) => sessionKey === row.sessionKey);
    return named ?? attempts.findLast((attempt) => !attempt.sessionKey && resembles(row, attempt));
  }
}

function isWaiting({ entry }: Attempt): boolean {
  return !entry.row && !isFinal(entry.round);
}

/** Until the host names a bet's key, any new row may turn out to be its result, and must not be given away. */
function lacksSessionKey(attempt: Attempt): boolean {
  return isWaiting(attempt) && !attempt.sessionKey;
}

/** Whether to take an unseen row for a bet that has no key. History that arrives late must not pass for a result. */
function resembles(row: Row, attempt: Attempt): boolean {
  if (!row.stake || !isSameStake(row.stake, attempt.stake)) return false;
  if (row.kind === 'open' || attempt.afterHistory) return true;
  return !isWaiting(attempt) && row.kind === 'finished' && row.endedAt >= attempt.placedAt - CLOCK_SLACK_SECONDS;
}
