import { BlockNotFoundError } from 'viem';
import { getBlock } from 'viem/actions';
import { readEvents, type TableEvent } from '../../chain/escrow/events.ts';
import { readTable } from '../../chain/escrow/read.ts';
import type { Hex } from '../../sdk/bytes.ts';
import type { EscrowTable } from '../../sdk/poker/escrow.ts';
import { sum } from '../../sdk/poker/seats.ts';
import type { DealerSettings } from './dealer/settings.ts';
import type { ChainUpdate } from './reconcile.ts';
import type { BlockRef, Escrow } from './state.ts';

/** After this many blocks without an event the table still stores how far it has read. */
const QUIET_BLOCKS = 1000;
/** This many blocks are read again, since one address may hide several nodes and the one that serves logs may lag. */
const OVERLAP = 5;

/** A table's state shows how many deals, ends of hands, buy-ins and cash-outs it has had, and so how many events. */
function eventCounts({ handNumber, hand, sittings, players }: EscrowTable): [string[], number][] {
  return [
    [['HandDealt'], handNumber],
    [['HandSettled', 'HandVoided'], handNumber - Number(hand !== null)],
    [['Seated'], sum(sittings)],
    [['CashedOut'], sum(sittings) - players.filter(Boolean).length],
  ];
}

function isComplete(events: readonly TableEvent[], before: EscrowTable, after: EscrowTable): boolean {
  const earlier = eventCounts(before);
  return eventCounts(after).every(
    ([names, count], kind) =>
      events.filter(({ eventName }) => names.includes(eventName)).length === count - earlier[kind][1],
  );
}

/** Reads what has happened to one table. */
export class ChainReader {
  /** How far the chain has been read. It runs ahead of the stored block while nothing happens. */
  head: BlockRef | null = null;
  /** The time of the newest block that was read, in seconds. */
  time = 0;
  readonly #settings: DealerSettings;

  constructor(settings: DealerSettings) {
    this.#settings = settings;
  }

  /** Returns `null` if nothing has happened, and `lost` if this is not the chain that the table has been reading. */
  async read(escrow: Pick<Escrow, 'at' | 'seen' | 'chain' | 'hand'>): Promise<ChainUpdate | 'lost' | null> {
    const { at, seen } = escrow;
    const { client, deployment, confirmations } = this.#settings;
    if (at.chainId !== deployment.chainId || at.escrow !== deployment.escrow || at.dealer !== deployment.dealer)
      return 'lost';
    const latest = await getBlock(client);
    this.time = Number(latest.timestamp);
    const block = Math.max(at.block, Number(latest.number) - confirmations);
    const hash = block === Number(latest.number) ? latest.hash : await this.#hashOf(block);
    if (!seen) {
      // A table's id is new, so it has no events before its first read.
      const [origin, chain] = await Promise.all([this.#hashOf(at.block), readTable(client, at, BigInt(block))]);
      if (!hash || !origin) throw new Error('The node does not have the block that the escrow was deployed in.');
      return { seen: { block, hash, origin }, events: [], chain };
    }

    const from = this.head && this.head.block > seen.block ? this.head : seen;
    if (hash === from.hash) return null;
    const known = await this.#hashOf(from.block);
    if (known !== from.hash) {
      this.head = null;
      if (from !== seen) return this.read(escrow);
      if (known || (await this.#hashOf(at.block)) !== seen.origin) return 'lost';
      throw new Error(`The node has not reached block ${from.block}.`);
    }
    if (!hash || block < from.block) return null;

    // While a hand waits for the chain, no later event would show that one was missed.
    const awaited = escrow.hand && escrow.hand.stage !== 'playing';
    const fromBlock = BigInt(Math.max(seen.block, awaited ? 0 : from.block - OVERLAP) + 1);
    const events = await readEvents(client, at, { fromBlock, toBlock: BigInt(block) });
    if (events.length === 0 && block < seen.block + QUIET_BLOCKS) {
      this.head = { block, hash };
      return null;
    }
    const chain = await readTable(client, at, BigInt(block));
    if (escrow.chain && !isComplete(events, escrow.chain, chain)) {
      this.head = null;
      throw new Error(`The node left out some of the table's events up to block ${block}.`);
    }
    return { seen: { ...seen, block, hash }, events, chain };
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
