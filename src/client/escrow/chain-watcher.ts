import type { Address } from 'viem';
import { getBlock } from 'viem/actions';
import { readEvents, type TableEvent } from '../../chain/escrow/events.ts';
import { type EscrowTable, type JbitWallet, readTable, readWallet } from '../../chain/escrow/read.ts';
import { Store } from '../deps.ts';
import { byHand, type HandEvents } from './hand-events.ts';
import type { Network } from './network.ts';

/** How far back a page with no seat looks for the hands in its log. */
const LOOK_BACK = 5_000;
/** The newest blocks are read again each time, in case the chain has replaced them. */
const UNSURE = 12;

export interface ChainState {
  /** `undefined` until the node has answered. */
  readonly table?: EscrowTable;
  readonly block: number;
  /** The latest block's time, in seconds. */
  readonly time: number;
  readonly events: readonly TableEvent[];
  readonly hands: ReadonlyMap<number, HandEvents>;
  readonly funds?: JbitWallet & { readonly owner: Address };
  readonly unreachable: boolean;
}

/** The page's own reading of the chain, which goes on whether or not the table service does. */
export class ChainWatch extends Store<ChainState> {
  readonly #network: Network;
  readonly #since?: number;
  readonly #timer: ReturnType<typeof setInterval>;
  #owner?: Address;
  #lastRead?: string;
  /** The block up to which events have been read. */
  #eventsUpTo?: number;
  #queue = Promise.resolve();
  #queued = 0;

  /** Events are read from block `since`, or a little way back. */
  constructor(network: Network, since?: number) {
    super({ block: 0, time: 0, events: [], hands: new Map(), unreachable: false });
    this.#network = network;
    this.#since = since;
    this.#timer = setInterval(() => this.#queued === 0 && this.refresh(), network.client.pollingInterval);
    void this.refresh();
  }

  /** Reads this wallet's jbits too. */
  follow(owner: Address | undefined): void {
    this.#owner = owner;
    void this.refresh();
  }

  /** Resolves after a reading that began later than the call. A failure shows in the state. */
  refresh(): Promise<void> {
    this.#queued++;
    this.#queue = this.#queue
      .then(() => this.#read())
      .then(
        () => this.publish({ unreachable: false }),
        () => this.publish({ unreachable: true }),
      )
      .finally(() => this.#queued--);
    return this.#queue;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #read(): Promise<void> {
    const { client, at } = this.#network;
    const owner = this.#owner;
    const { number, hash, timestamp } = await getBlock(client);
    if (this.#lastRead === `${hash} ${owner}`) return;

    const before = this.snapshot();
    const block = Number(number);
    const [table, funds] = await Promise.all([
      readTable(client, at, number),
      owner && readWallet(client, at, owner).then((wallet) => ({ ...wallet, owner })),
    ]);
    const state = { table, funds, block, time: Number(timestamp) };
    // The way out needs only this much, and must not wait for a node that is slow to give logs.
    if (!before.table || before.unreachable) this.publish(state);

    const start =
      this.#eventsUpTo === undefined
        ? Math.min(block - LOOK_BACK, this.#since ?? block)
        : Math.min(this.#eventsUpTo, block) - UNSURE;
    const fromBlock = BigInt(Math.max(at.block, start));
    const fresh = await readEvents(client, at, { fromBlock, toBlock: number });
    const events = [...before.events.filter(({ blockNumber }) => blockNumber < fromBlock), ...fresh];
    this.#eventsUpTo = block;
    this.#lastRead = `${hash} ${owner}`;
    this.publish({ ...state, events, hands: byHand(events) });
  }
}
