import type { Journal, RoundRecord } from './journal.ts';
import { isOpenRound, type Round } from './round.ts';
import type { Row } from './row.ts';
import { isSameStake, type Stake } from './stake.ts';
import { TrackedRound } from './tracked-round.ts';

/** Allows for a chain whose clock is behind the player's. */
const CLOCK_SLACK_SECONDS = 60;

/** A round that waits for its turn on screen, or has it. A row too damaged to name its bet has no record. */
type Queued = TrackedRound | { readonly round: Round; readonly row: Row; readonly record?: undefined };

let betsPlaced = 0;

/** Sorts one player's rows into rounds to present, each once, and history. */
export class Rounds {
  /** The rounds to present, in order. */
  readonly queue: Queued[] = [];
  /** Session ids that are history, with what is known of each. */
  readonly past = new Map<string, Pick<RoundRecord, 'key' | 'untils'>>();
  /** Session ids whose payout the casino may be withholding, and that nothing on screen waits for. */
  readonly toReveal = new Set<string>();
  readonly #journal: Journal;
  readonly #onTimeout: () => void;
  /** Oldest first. A bet keeps its record after a failure, because a rejected or silent call may still land. */
  readonly #records: RoundRecord[];
  /** Bets placed after past rounds had arrived, so that a row which is new to the page is not one of those. */
  readonly #placedAfterHistory = new WeakSet<RoundRecord>();
  /** Session ids that were under way during this visit. */
  readonly #underWay = new Set<string>();
  /** Session ids that were closed with a message and no result, and the status that they then had. */
  readonly #reported = new Map<string, Round['status']>();
  #hasHistory = false;
  #isFirstList = true;

  constructor(journal: Journal, onTimeout: () => void) {
    this.#journal = journal;
    this.#onTimeout = onTimeout;
    this.#records = journal.read().rounds;
  }

  place(stake: Stake): TrackedRound {
    const record = this.#addRecord(`bet-${Date.now()}-${++betsPlaced}`, stake, null);
    if (this.#hasHistory) this.#placedAfterHistory.add(record);
    return this.#track(record, stake);
  }

  /** Takes the key that `openSession` returned. If another row was taken for this bet meanwhile, both are presented. */
  confirm(record: RoundRecord, stake: Stake, sessionKey: string): void {
    if (record.sessionKey === null) this.#update(record, { sessionKey });
    else if (record.sessionKey !== sessionKey) this.#addRecord(keyOf(sessionKey), stake, sessionKey);
  }

  /** Ends the round on screen, if it has this key and is final. */
  close(key: string): void {
    const [first] = this.queue;
    if (first?.round.key !== key || isOpenRound(first.round)) return;
    this.queue.shift();
    const { round, row, record } = first;
    if (!row) return;
    if (round.status !== 'expired') {
      if (this.#reported.get(row.id) !== 'malformed') this.toReveal.add(row.id);
      if (record) this.#update(record, { stage: 'seen' });
    }
    if (record && 'payout' in round) this.past.set(row.id, record);
    else this.#reported.set(row.id, round.status);
  }

  sync(rows: readonly Row[]): void {
    for (const row of rows.toReversed()) {
      if (row.kind !== 'optimistic') this.#sort(row);
      // Only a reload of the frame alone meets a bet on its way that this page did not place.
      else if (this.#isFirstList && row.stake) this.#resumeBet(row.stake);
    }
    this.#isFirstList = false;
    this.#hasHistory ||= rows.some(({ kind }) => kind !== 'optimistic');
  }

  #resumeBet(stake: Stake): void {
    const record = this.#records.findLast(
      (known) => known.stage === 'open' && isSameStake(known, stake) && !this.#trackerOf(known),
    );
    if (record) this.#track(record, stake);
    else this.place(stake);
  }

  #sort(row: Row): void {
    if (this.past.has(row.id) || !this.#isNews(row)) return;
    const queued = this.queue.find((entry) => entry.row?.id === row.id);
    if (!queued) this.#admit(row);
    else if (queued.record) queued.follow(row);
  }

  /** A round that was closed with a message comes again once it has a result, or a break that can be played. */
  #isNews({ id, kind }: Row): boolean {
    const reported = this.#reported.get(id);
    return !reported || kind === 'finished' || (kind === 'break' && reported === 'malformed');
  }

  #admit(row: Row): void {
    const record = this.#recordOf(row);
    const isUnseen = record !== undefined && record.stage !== 'seen';
    if (isUnseen || 'state' in row) this.#underWay.add(row.id);
    if (record && record.sessionKey === null) this.#update(record, { sessionKey: row.sessionKey });

    const tracker = record && this.#trackerOf(record);
    if (tracker?.isOpening) tracker.follow(row);
    // While the message of a failed bet is still queued, the round that landed all the same needs another key.
    else if (this.#underWay.has(row.id)) this.#resume(row, tracker ? undefined : record);
    else if (row.kind !== 'incomplete' && !this.#unnamedBet()) this.#addToHistory(row, record);
  }

  /** Queues a round that is known only from its row, once the row says enough. */
  #resume(row: Row, known?: RoundRecord): void {
    const key = keyOf(row.sessionKey);
    if (row.kind === 'malformed') {
      if (known) this.#update(known, { stage: 'seen' });
      this.queue.push({ round: { status: 'malformed', key: known?.key ?? key, message: row.message }, row });
    } else if (row.stake) {
      const record = known ?? this.#addRecord(key, row.stake, row.sessionKey);
      if (record.stage === 'seen') this.#update(record, { stage: 'open' });
      this.#track(record, row.stake).follow(row);
    }
  }

  /** A reload of the frame alone can leave a win hidden, and nothing marks which. Revealing twice is harmless. */
  #addToHistory(row: Row, record?: RoundRecord): void {
    if (row.kind !== 'finished' || row.result.payout > 0n) this.toReveal.add(row.id);
    this.past.set(row.id, record ?? { key: keyOf(row.sessionKey), untils: [] });
  }

  /** The bet that this page is waiting for comes first: a stored record may be from a local chain that was restarted. */
  #recordOf(row: Row): RoundRecord | undefined {
    const awaited = this.#unnamedBet();
    if (awaited && this.#resembles(row, awaited, true)) return awaited;
    const isNamed = (record: RoundRecord) =>
      record.sessionKey === row.sessionKey && (!row.stake || isSameStake(record, row.stake));
    const isLost = (record: RoundRecord) =>
      !awaited && record.sessionKey === null && this.#resembles(row, record, false);
    return this.#records.findLast(isNamed) ?? this.#records.findLast(isLost);
  }

  /** Until the casino names this bet's key, any new row may turn out to be its result, and must not be given away. */
  #unnamedBet(): RoundRecord | undefined {
    return this.queue.find((entry) => entry.record?.sessionKey === null && isOpenRound(entry.round))?.record;
  }

  /** Whether to take a new row for a bet that has no key. History that arrives late must not pass for a result. */
  #resembles(row: Row, record: RoundRecord, isAwaited: boolean): boolean {
    if (!row.stake || !isSameStake(record, row.stake)) return false;
    if ('state' in row || this.#placedAfterHistory.has(record)) return true;
    return !isAwaited && row.kind === 'finished' && row.endedAt >= record.placedAt - CLOCK_SLACK_SECONDS;
  }

  #trackerOf(record: RoundRecord): TrackedRound | undefined {
    return this.queue.find((entry): entry is TrackedRound => entry.record === record);
  }

  #track(record: RoundRecord, stake: Stake): TrackedRound {
    const save = (changed: RoundRecord) => this.#journal.saveRound(changed);
    const tracker = new TrackedRound(record, stake, { onTimeout: this.#onTimeout, save });
    this.queue.push(tracker);
    return tracker;
  }

  #addRecord(key: string, { gameData, wager, firstBreak }: Stake, sessionKey: string | null): RoundRecord {
    const placedAt = Math.floor(Date.now() / 1000);
    const record: RoundRecord = { key, sessionKey, gameData, wager, placedAt, untils: [firstBreak], stage: 'open' };
    this.#records.push(record);
    this.#journal.saveRound(record);
    return record;
  }

  #update(record: RoundRecord, change: Partial<RoundRecord>): void {
    this.#journal.saveRound(Object.assign(record, change));
  }
}

function keyOf(sessionKey: string): string {
  return `session-${sessionKey}`;
}
