import { isAddressEqual } from 'viem';
import { type CasinoClient, casinoClient } from '../../casino/client.ts';
import type { CasinoDeployment } from '../../casino/deployment.ts';
import type { LocalClient } from '../../local-client.ts';
import { Feeds } from './feeds.ts';
import { Purse } from './purse.ts';
import type { Quirks } from './quirks.ts';
import { isTerminal, PHASE, type Session } from './session.ts';
import { type Facts, type HostSnapshot, makeSnapshot, type OptimisticBet } from './snapshot.ts';
import { Timers } from './timers.ts';

const POLL_MS = { busy: 50, idle: 400 };
const REREAD_MS = { afterRound: 3_000, always: 30_000 };
/** The pace of Base. The local chain makes no blocks by itself, so a deadline would never pass. */
const BLOCK_MS = 2_000;

export interface LobbyOptions {
  readonly client: LocalClient;
  readonly deployment: CasinoDeployment;
  readonly manifest: Facts['manifest'];
  readonly quirks: Quirks;
}

/** What the local host knows of the chain and the player, and the snapshots it makes of that. It needs no DOM. */
export class Lobby {
  readonly options: LobbyOptions;
  readonly casino: CasinoClient;
  readonly feeds: Feeds;
  readonly purse = new Purse();
  readonly timers = new Timers((error) => {
    this.trouble = error.message.split('\n')[0];
    this.changed();
  });
  quirks: Quirks;
  optimistic: OptimisticBet[] = [];
  availableHeight?: number;
  token = { symbol: '', decimals: 0 };
  vault = { liquidity: 0n, riskBps: 0, maxReservedProfit: 0n };
  /** Why the chain could not be read the last time, if so. */
  trouble: string | null = null;
  readonly #listeners = new Set<() => void>();
  #turn: Promise<unknown> = Promise.resolve();
  #lastActivity = '';

  constructor(options: LobbyOptions) {
    const { client, deployment, quirks } = options;
    this.options = options;
    this.quirks = quirks;
    this.casino = casinoClient(client, deployment, quirks.decimals === '6' ? 6 : 18);
    this.feeds = new Feeds(client, this.casino, deployment.game, () => this.changed());
  }

  async start(): Promise<this> {
    const { read } = this.casino.token;
    this.token = { symbol: await read.symbol(), decimals: await read.decimals() };
    await Promise.all([this.feeds.poll(this.quirks), this.#reread()]);
    this.timers.every('poll', POLL_MS.idle, () => this.poll());
    this.timers.every('hurry', POLL_MS.busy, async () => this.#waiting().length > 0 && this.poll());
    this.timers.every('limits', REREAD_MS.always, () => this.#reread());
    this.timers.every('blocks', BLOCK_MS, () => this.#mineForStuckRounds());
    return this;
  }

  async stop(): Promise<void> {
    this.#listeners.clear();
    this.timers.stop();
    await this.#turn;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Runs chain work one piece at a time, so that no feed sees a bet before its call has learned the id. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  poll(): Promise<void> {
    return this.inTurn(() => this.feeds.poll(this.quirks));
  }

  setQuirks(change: Partial<Quirks>): void {
    this.quirks = { ...this.quirks, ...change };
    this.changed();
  }

  /** Puts the chain's two switches where this page has them. Another page may have moved them. */
  async alignChain(): Promise<void> {
    const { read } = this.casino.casino;
    const [stuck, twice] = [this.quirks.stuck === 'on', this.quirks.startsTwice === 'on'];
    const isStuck = !isAddressEqual(await read.provider(), this.options.deployment.vrfProvider);
    if (isStuck !== stuck) await this.casino.setRandomnessStuck(stuck);
    if ((await read.startsTwice()) !== twice) await this.casino.setStartsTwice(twice);
  }

  sessions(): Session[] {
    return this.feeds.merged(this.quirks);
  }

  snapshot(sessions = this.sessions()): HostSnapshot {
    const { client, deployment, manifest } = this.options;
    const { quirks, token, vault, availableHeight, optimistic } = this;
    const who = { chainId: client.chain.id, game: deployment.game, player: this.casino.player, manifest };
    const balance = this.purse.shown;
    return makeSnapshot({ ...who, quirks, token, vault, availableHeight, optimistic, sessions, balance });
  }

  changed(): void {
    const sessions = this.sessions();
    const isListed = (bet: OptimisticBet) => sessions.some(({ id, phase }) => id === bet.id && phase !== PHASE.none);
    this.optimistic = this.optimistic.filter((bet) => !isListed(bet));
    this.purse.settle(sessions);
    const activity = `${this.purse.moves} ${this.#waiting().length}`;
    if (activity !== this.#lastActivity) this.timers.after('balance', REREAD_MS.afterRound, () => this.#reread());
    this.#lastActivity = activity;
    for (const listener of this.#listeners) listener();
  }

  #waiting(): Session[] {
    return [...this.feeds.onChain.values()].filter((session) => !isTerminal(session));
  }

  async #mineForStuckRounds(): Promise<void> {
    const isEarly = ({ deadlineBlock = 0n }: Session) => deadlineBlock >= this.feeds.block;
    if (this.#waiting().some(isEarly)) await this.options.client.mine({ blocks: 1 });
  }

  /** Reads the limits, and the balance too unless a round is open or a payout hidden. */
  async #reread(): Promise<void> {
    const { casino, vault } = this.casino;
    const { moves } = this.purse;
    const [balance, liquidity, riskBps, maxReservedProfit] = await Promise.all([
      this.casino.balanceOf(),
      casino.read.availableLiquidity([vault]),
      casino.read.MAX_BET_RISK_BPS(),
      casino.read.maxAllowedReservedProfit([vault]),
    ]);
    this.trouble = null;
    this.vault = { liquidity, riskBps: Number(riskBps), maxReservedProfit };
    if (this.purse.holds.size === 0 && this.purse.moves === moves) this.purse.shown = balance;
    this.changed();
  }
}
