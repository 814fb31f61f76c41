import { dequal } from 'dequal';
import { BlockNotFoundError, type Log } from 'viem';
import { getBlock } from 'viem/actions';
import { tableEvents, tableFilter } from '../../chain/escrow/events.ts';
import { readTable } from '../../chain/escrow/read.ts';
import { InconsistentNodeError, LogScan } from '../../chain/logs.ts';
import type { Hex } from '../../sdk/bytes.ts';
import type { EscrowTable } from '../../sdk/poker/escrow.ts';
import { isComplete } from './completeness.ts';
import type { DealerSettings } from './dealer/settings.ts';
import type { ChainUpdate } from './reconcile.ts';
import { type Backlog, type BlockRef, type Escrow, UNOPENED } from './state.ts';

/** After this many blocks without an event the table still stores how far it has read. */
const QUIET_BLOCKS = 50;
/** Cloudflare's free plan allows 50 requests a wake. A wake may see three polls, each with five requests besides these. */
const LOG_BUDGET = { requests: 10, patience: 1000 };
/** The node that serves logs may lag by this many blocks, so what it says of the newest is not stored as read. */
const UNSURE_BLOCKS = 8;
/** Logs that fall short this often in a row have a gap further back than a lag explains, and are all read again. */
const SHORT_READS = 3;

/** What one look at the chain found. */
export type Reading =
  | { readonly kind: 'unchanged' }
  /** This is not the chain that the table has been reading. */
  | { readonly kind: 'lost' }
  | { readonly kind: 'changed'; readonly update: ChainUpdate }
  /** The table has changed, and its logs are not all read yet. `fault` is why, unless the budget ran out. */
  | { readonly kind: 'behind'; readonly backlog: Backlog | null; readonly fault?: unknown };

type Known = Pick<Escrow, 'at' | 'seen' | 'chain' | 'backlog'>;
type Seen = NonNullable<Escrow['seen']>;

/** Reads what has happened to one table. It reads the state, and asks for logs only if that has changed. */
export class ChainReader {
  /** How far the chain has been read. It runs ahead of the stored block while nothing happens. */
  head: BlockRef | null = null;
  /** The time of the newest block that was read, in seconds. */
  time = 0;
  #shortReads = 0;
  readonly #settings: DealerSettings;

  constructor(settings: DealerSettings) {
    this.#settings = settings;
  }

  /** Whether the service still deals for the escrow that the table was opened at. */
  servesEscrowOf({ at }: Known): boolean {
    const { chainId, escrow, dealer } = this.#settings.deployment;
    return at.chainId === chainId && at.escrow === escrow && at.dealer === dealer;
  }

  async read(known: Known): Promise<Reading> {
    if (!this.servesEscrowOf(known)) return { kind: 'lost' };
    const { at, seen } = known;
    const latest = await getBlock(this.#settings.client);
    this.time = Number(latest.timestamp);
    const block = Math.max(at.block, Number(latest.number) - this.#settings.confirmations);
    const hash = block === Number(latest.number) ? latest.hash : await this.#hashOf(block);
    if (!seen) return this.#readFirst(known, block, hash);

    let from = this.head && this.head.block > seen.block ? this.head : seen;
    if (hash === from.hash) return { kind: 'unchanged' };
    let found = await this.#hashOf(from.block);
    if (found !== from.hash && from !== seen) [from, found, this.head] = [seen, await this.#hashOf(seen.block), null];
    if (found !== from.hash) return this.#readReplaced(known, seen, found, { block, hash });
    if (!hash || block < from.block) return { kind: 'unchanged' };

    const chain = await this.#stateAt(known, block);
    const now = { ...seen, block, hash };
    if (!isComplete([], known.chain ?? UNOPENED, chain)) return this.#readLogs(known, from.block + 1, now, chain);
    if (known.backlog || block >= seen.block + QUIET_BLOCKS || !dequal(chain, known.chain)) return changed(now, chain);
    this.head = { block, hash };
    return { kind: 'unchanged' };
  }

  /** A table's id is new, so it has no events before its first read, unless it was restored from an older backup. */
  async #readFirst(known: Known, block: number, hash: Hex | null): Promise<Reading> {
    const [origin, chain] = await Promise.all([this.#hashOf(known.at.block), this.#stateAt(known, block)]);
    if (!hash || !origin) throw new Error('The node does not have the block that the escrow was deployed in.');
    if (isComplete([], UNOPENED, chain)) return changed({ block, hash, origin }, chain);
    return changed({ block: known.at.block, hash: origin, origin }, UNOPENED);
  }

  /**
   * The block that the table last read has another hash, or is gone. The table carries on if that made no difference to
   * it: the chain has its state at that height, or has come to the same state since.
   */
  async #readReplaced(known: Known, seen: Seen, found: Hex | null, newest: { block: number; hash: Hex | null }) {
    if ((await this.#hashOf(known.at.block)) !== seen.origin) return { kind: 'lost' } as const;
    if (!found || !newest.hash) throw new Error(`The node has not reached block ${seen.block}.`);
    const chain = await this.#stateAt(known, newest.block);
    if (dequal(chain, known.chain)) return changed({ ...seen, block: newest.block, hash: newest.hash }, chain);
    // Most nodes keep the state of recent blocks only.
    const then = await this.#stateAt(known, seen.block).catch(() => null);
    return then && dequal(then, known.chain) ? changed({ ...seen, hash: found }, then) : ({ kind: 'lost' } as const);
  }

  /** Reads on from `firstBlock`, or from where an earlier poll stopped, until the events account for `chain`. */
  async #readLogs(known: Known, firstBlock: number, now: Seen, chain: EscrowTable): Promise<Reading> {
    const { at, backlog } = known;
    const start = backlog?.nextBlock ?? firstBlock;
    const scan = new LogScan(this.#settings.client, tableFilter(at), { fromBlock: BigInt(start) });
    const ending = await scan.advance(BigInt(now.block), LOG_BUDGET).then(
      (done) => ({ done, fault: undefined }),
      (fault: unknown) => ({ done: false, fault }),
    );
    const logs = [...(backlog?.logs ?? []), ...scan.logs.map(toStoredLog)];
    const events = tableEvents(
      at,
      logs.map((log) => ({ ...log, address: at.escrow, blockNumber: BigInt(log.block) }) as object as Log),
    );
    if (isComplete(events, known.chain ?? UNOPENED, chain)) {
      this.#shortReads = 0;
      return { kind: 'changed', update: { seen: now, events, chain } };
    }
    if (ending.done) {
      const fault = new InconsistentNodeError(`The node left out some of the table's events up to block ${now.block}.`);
      return { kind: 'behind', backlog: ++this.#shortReads % SHORT_READS === 0 ? null : backlog, fault };
    }
    const nextBlock = Math.min(Number(scan.nextBlock), now.block - UNSURE_BLOCKS);
    const progress = nextBlock > start ? { nextBlock, logs: logs.filter(({ block }) => block < nextBlock) } : backlog;
    return { kind: 'behind', backlog: progress, fault: ending.fault };
  }

  #stateAt({ at }: Known, block: number): Promise<EscrowTable> {
    return readTable(this.#settings.client, at, BigInt(block));
  }

  async #hashOf(block: number): Promise<Hex | null> {
    try {
      return (await getBlock(this.#settings.client, { blockNumber: BigInt(block) })).hash;
    } catch (error) {
      if (error instanceof BlockNotFoundError) return null;
      throw error;
    }
  }
}

function changed(seen: Seen, chain: EscrowTable): Reading {
  return { kind: 'changed', update: { seen, events: [], chain } };
}

function toStoredLog({ topics, data, blockNumber, transactionHash }: Log): Backlog['logs'][number] {
  return { topics, data, block: Number(blockNumber), transactionHash: transactionHash as Hex };
}
