import { atom } from 'nanostores';
import type { Address } from 'viem';
import { getBlock } from 'viem/actions';
import { readEvents, type TableEvent } from '../../chain/escrow/events.ts';
import { type JbitWallet, readTable, readWallet } from '../../chain/escrow/read.ts';
import type { EscrowTable } from '../../sdk/poker/escrow.ts';
import { update } from '../state.ts';
import type { Network } from './network.ts';

/** How many blocks back a client with no seat looks for the hands in its log. */
const LOOK_BACK = 5_000;
/** The newest blocks are read again each time, in case the chain has replaced them. */
const REORG_DEPTH = 12;

export type EventNamed<Name extends TableEvent['eventName']> = Extract<TableEvent, { eventName: Name }>;

/** What the chain has said of one hand. */
export interface HandEvents {
  readonly dealt?: EventNamed<'HandDealt'>;
  readonly word?: EventNamed<'WordReceived'>;
  readonly settled?: EventNamed<'HandSettled'>;
  readonly voided?: EventNamed<'HandVoided'>;
}

const FIELDS = { HandDealt: 'dealt', WordReceived: 'word', HandSettled: 'settled', HandVoided: 'voided' } as const;

function isOfHand(event: TableEvent): event is EventNamed<keyof typeof FIELDS> {
  return event.eventName in FIELDS;
}

function byHand(events: readonly TableEvent[]): Map<number, HandEvents> {
  const hands = new Map<number, HandEvents>();
  for (const event of events.filter(isOfHand)) {
    hands.set(event.args.hand, { ...hands.get(event.args.hand), [FIELDS[event.eventName]]: event });
  }
  return hands;
}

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

/** The client's own reading of the chain, which goes on whether or not the table service does. */
export class ChainWatcher {
  readonly state = atom<ChainState>({ block: 0, time: 0, events: [], hands: new Map(), unreachable: false });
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
        () => update(this.state, { unreachable: false }),
        () => update(this.state, { unreachable: true }),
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

    const before = this.state.get();
    const block = Number(number);
    const [table, funds] = await Promise.all([
      readTable(client, at, number),
      owner && readWallet(client, at, owner).then((wallet) => ({ ...wallet, owner })),
    ]);
    const state = { table, funds, block, time: Number(timestamp) };
    // Leaving by wallet needs only this much, and must not wait for a node that is slow to give logs.
    if (!before.table || before.unreachable) update(this.state, state);

    const start =
      this.#eventsUpTo === undefined
        ? Math.min(block - LOOK_BACK, this.#since ?? block)
        : Math.min(this.#eventsUpTo, block) - REORG_DEPTH;
    const fromBlock = BigInt(Math.max(at.block, start));
    const fresh = await readEvents(client, at, { fromBlock, toBlock: number });
    const events = [...before.events.filter(({ blockNumber }) => blockNumber < fromBlock), ...fresh];
    this.#eventsUpTo = block;
    this.#lastRead = `${hash} ${owner}`;
    update(this.state, { ...state, events, hands: byHand(events) });
  }
}
