import { BlockNotFoundError } from 'viem';
import { getBlock } from 'viem/actions';
import { readEvents } from '../../chain/escrow/events.ts';
import { readTable } from '../../chain/escrow/read.ts';
import type { Hex } from '../../sdk/bytes.ts';
import type { DealerSettings } from '../dealer/settings.ts';
import type { News } from './reconcile.ts';
import type { Escrow, Mark } from './state.ts';

/** After this many blocks without an event the table still stores how far it has read. */
const QUIET_BLOCKS = 1000;

/** Reads what has happened to one table. */
export class ChainReader {
  /** How far the chain has been read. It runs ahead of the stored mark while nothing happens. */
  head: Mark | null = null;
  /** The time of the newest block that was read, in seconds. */
  time = 0;
  private readonly settings: DealerSettings;

  constructor(settings: DealerSettings) {
    this.settings = settings;
  }

  /** `null` if nothing has happened, and `lost` if this is not the chain that the table has been reading. */
  async read({ at, seen }: Pick<Escrow, 'at' | 'seen'>): Promise<News | 'lost' | null> {
    const { client, deployment, confirmations } = this.settings;
    if (at.chainId !== deployment.chainId || at.escrow !== deployment.escrow || at.dealer !== deployment.dealer)
      return 'lost';
    const latest = await getBlock(client);
    this.time = Number(latest.timestamp);
    const block = Math.max(at.block, Number(latest.number) - confirmations);
    const hash = block === Number(latest.number) ? latest.hash : await this.hashOf(block);
    if (!seen) {
      // A table's id is new, so it has no events before its first look.
      const [origin, chain] = await Promise.all([this.hashOf(at.block), readTable(client, at, BigInt(block))]);
      if (!hash || !origin) throw new Error('The node does not have the block that the escrow was deployed in.');
      return { seen: { block, hash, origin }, events: [], chain };
    }

    const from = this.head && this.head.block > seen.block ? this.head : seen;
    if (hash === from.hash) return null;
    const known = await this.hashOf(from.block);
    if (known !== from.hash) {
      this.head = null;
      if (from !== seen) return this.read({ at, seen });
      if (known || (await this.hashOf(at.block)) !== seen.origin) return 'lost';
      throw new Error(`The node has not reached block ${from.block}.`);
    }
    if (!hash || block < from.block) return null;

    const events = await readEvents(client, at, { fromBlock: BigInt(from.block + 1), toBlock: BigInt(block) });
    if (events.length === 0 && block < seen.block + QUIET_BLOCKS) {
      this.head = { block, hash };
      return null;
    }
    return { seen: { ...seen, block, hash }, events, chain: await readTable(client, at, BigInt(block)) };
  }

  private async hashOf(block: number): Promise<Hex | null> {
    try {
      return (await getBlock(this.settings.client, { blockNumber: BigInt(block) })).hash;
    } catch (error) {
      if (error instanceof BlockNotFoundError) return null;
      throw error;
    }
  }
}
