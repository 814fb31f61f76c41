import type { LiveAction } from '../sdk/replay/live.ts';
import type { RoundRecord } from './journal.ts';
import { explain, isPastDeadline, isWrongPhase } from './refusal.ts';
import { finishedRound } from './result.ts';
import {
  type BreakRound,
  isOpenRound,
  type PendingRound,
  type Position,
  positionOf,
  type Round,
  type RoundBase,
} from './round.ts';
import type { Row } from './row.ts';
import { baseOf, type Stake } from './stake.ts';

/** How long a call may go unconfirmed, or a word be late, before the player is told. */
export const PATIENCE_MS = 20_000;
/** How long the reason for a failed cancel stays up. A game cannot see the deadline, so "too early" soon goes stale. */
export const CANCEL_NOTICE_MS = 6_000;

const BET_UNCONFIRMED =
  'The casino has not confirmed the bet. It is not sent again; if it lands, you will see it here.';
const CHOICE_UNCONFIRMED = 'The casino has not confirmed your choice. It may still land. Wait, or choose again.';
const NO_RESULT = 'The casino has not said how this round stands. See its own history.';

interface TrackedRoundDeps {
  /** A timer has changed the round. */
  onTimeout(): void;
  save(record: RoundRecord): void;
}

/**
 * One round under a casino, from its bet to a final status.
 *
 * After an action, production goes on showing the row of the last break until the next state. So a break is offered
 * only if no later stretch is known to have been asked for, and a row from before the last break is ignored.
 */
export class TrackedRound {
  round: Round;
  /** The casino's latest row for the round, once there is one. */
  row?: Row;
  readonly record: RoundRecord;
  readonly #base: RoundBase;
  readonly #deps: TrackedRoundDeps;
  #position: Position | null = null;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(record: RoundRecord, stake: Stake, deps: TrackedRoundDeps) {
    this.record = record;
    this.#base = baseOf(record.key, stake);
    this.#deps = deps;
    this.round = this.#pending('opening');
    this.#after(PATIENCE_MS, () => this.fail(BET_UNCONFIRMED));
  }

  /** The bet has been sent, and has neither a row nor a failure. */
  get isOpening(): boolean {
    return this.#step === 'opening';
  }

  follow(row: Row): void {
    if (!isOpenRound(this.round)) return;
    if ('state' in row && (row.state?.played ?? 0) < this.#played) return;
    this.row = row;
    if (row.kind === 'finished') {
      this.#update({ stage: 'ended' });
      const round = finishedRound(this.#base, row.result);
      this.#show(round.status === 'refunded' ? { ...round, position: round.position ?? this.#position } : round);
    } else if (row.kind === 'malformed') this.#showMalformed(row.message);
    else if ('state' in row) this.#followOpen(row);
    else if (this.#step !== 'drawing' && this.#step !== 'cashing-out') this.#awaitWord();
  }

  fail(message: string): void {
    if (this.isOpening) this.#show({ ...this.#base, status: 'failed', message });
  }

  /** Sends the player's choice, once. Whatever goes wrong leads back to the break, where the player may choose again. */
  async act({ position }: BreakRound, action: LiveAction, send: () => Promise<unknown>): Promise<void> {
    const sent = this.#pending(action.kind === 'play' ? 'playing-on' : 'cashing-out');
    this.#show(sent);
    this.#after(PATIENCE_MS, () => this.#showBreak(position, CHOICE_UNCONFIRMED));
    try {
      await send();
    } catch (error) {
      if (this.round !== sent) return;
      if (isPastDeadline(error)) this.#show({ ...this.#base, status: 'expired', position, message: explain(error) });
      else this.#showBreak(position, explain(error));
      return;
    }
    if (action.kind !== 'play') return;
    this.#noteUntil(action.until);
    if (this.#isAtBreak && this.#hasLaterStretch) this.#awaitWord();
  }

  /** Asks for the stake back, if the round is stuck and no cancel is on its way. */
  async cancel(send: () => Promise<unknown>): Promise<void> {
    if (this.round.status !== 'stuck' || this.round.cancelling) return;
    const sent = { ...this.round, cancelling: true, message: null };
    this.#show(sent);
    this.#after(PATIENCE_MS, () => this.#showStuck('The casino has not confirmed the cancel.'));
    try {
      await send();
    } catch (error) {
      if (this.round !== sent) return;
      const position = this.#position;
      if (position && this.row?.kind === 'break' && isWrongPhase(error)) {
        // The chain awaits no word, so the action that the casino confirmed did not land, and the break is real.
        this.#update({ untils: this.record.untils.filter((until) => until <= position.played) });
        this.#showBreak(position, 'The round is still at this break. Choose again.');
      } else this.#showStuck(explain(error));
    }
  }

  get #played(): number {
    return this.#position?.played ?? 0;
  }

  get #step(): PendingRound['step'] | null {
    return this.round.status === 'pending' ? this.round.step : null;
  }

  /** The break is on offer, or a choice made there is on its way. */
  get #isAtBreak(): boolean {
    return this.round.status === 'break' || this.#step === 'playing-on' || this.#step === 'cashing-out';
  }

  get #hasLaterStretch(): boolean {
    return this.record.untils.some((until) => until > this.#played);
  }

  #followOpen({ kind, state }: Extract<Row, { kind: 'open' | 'break' }>): void {
    const hasMoved = state !== null && state.played > this.#played;
    if (hasMoved) {
      this.#position = positionOf(state);
      this.#noteUntil(state.played);
    }
    if (state) this.#noteUntil(state.until);

    if (kind === 'break' && this.#position && !this.#hasLaterStretch) {
      if (hasMoved || !this.#isAtBreak) this.#showBreak(this.#position, null);
    } else if (hasMoved || this.isOpening || (this.#isAtBreak && this.#hasLaterStretch)) this.#awaitWord();
  }

  #noteUntil(until: number): void {
    const { untils } = this.record;
    if (!untils.includes(until)) this.#update({ untils: [...untils, until].sort((a, b) => a - b) });
  }

  #update(change: Partial<RoundRecord>): void {
    this.#deps.save(Object.assign(this.record, change));
  }

  #pending(step: PendingRound['step']): PendingRound {
    return { ...this.#base, status: 'pending', step, position: this.#position };
  }

  #awaitWord(): void {
    this.#show(this.#pending('drawing'));
    this.#after(PATIENCE_MS, () => this.#showStuck(null));
  }

  #showStuck(message: string | null): void {
    this.#show({ ...this.#base, status: 'stuck', position: this.#position, cancelling: false, message });
    if (message) this.#after(CANCEL_NOTICE_MS, () => this.#showStuck(null));
  }

  #showBreak(position: Position, message: string | null): void {
    this.#show({ ...this.#base, status: 'break', position, message });
  }

  #showMalformed(message: string): void {
    this.#show({ status: 'malformed', key: this.#base.key, message });
  }

  #show(round: Round): void {
    clearTimeout(this.#timer);
    this.round = round;
  }

  #after(wait: number, giveUp: () => void): void {
    this.#timer = setTimeout(() => {
      // A round whose row is incomplete waits for no word, so a cancel would be of no use.
      if (this.row?.kind === 'incomplete') this.#showMalformed(NO_RESULT);
      else giveUp();
      this.#deps.onTimeout();
    }, wait);
  }
}
