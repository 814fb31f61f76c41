import { type Address, type Client, formatLog, type Log, type LogTopic, numberToHex } from 'viem';
import { getBlockNumber } from 'viem/actions';
import { logFaultOf, retryAfterOf } from './node-faults.ts';
import { PageSize } from './page-size.ts';
import { pause } from './poll.ts';

/** The blocks to read, both ends included. */
export interface BlockRange {
  readonly fromBlock: bigint;
  /** By default the latest block. */
  readonly toBlock?: bigint;
  /** The most blocks to ask for at once. */
  readonly pageSize?: bigint;
}

export interface LogFilter {
  /** Without it, the logs of every contract are searched. */
  readonly address?: Address;
  readonly topics: LogTopic[];
}

/** What one call of {@link LogScan.advance} may spend. */
interface ScanBudget {
  /** The most requests to send, refused ones included. By default there is no limit. */
  readonly requests?: number;
  /** The most milliseconds to wait for one page while the node is busy or out of reach. */
  readonly patience?: number;
}

/** The node's logs and its state keep disagreeing. That says nothing against the table or round that was asked about. */
export class InconsistentNodeError extends Error {
  override name = 'InconsistentNodeError';
}

const FIRST_PAUSE = 250;
const PATIENCE = 60_000;

/** What one scan learns of a node's limit spares the next scan on the same client from finding it again. */
const pageSizes = new WeakMap<Client, PageSize>();

/** Reads a contract's logs in order, in pages that fit the node. It keeps what it has read when it stops or throws. */
export class LogScan {
  /** Every log from the first block up to, but not including, `nextBlock`. */
  readonly logs: Log[] = [];
  nextBlock: bigint;
  readonly #client: Client;
  readonly #filter: LogFilter;
  readonly #mostBlocks: number;
  readonly #pageSize: PageSize;

  constructor(client: Client, filter: LogFilter, { fromBlock, pageSize }: Omit<BlockRange, 'toBlock'>) {
    this.#client = client;
    this.#filter = filter;
    this.nextBlock = fromBlock;
    this.#mostBlocks = Number(pageSize ?? Infinity);
    this.#pageSize = pageSizes.get(client) ?? new PageSize();
    pageSizes.set(client, this.#pageSize);
  }

  /**
   * Reads on to `toBlock`, and resolves with false if the budget's requests ran out first. It throws the node's error
   * if a single block is refused or its patience runs out. In each case a later call goes on from the same place.
   */
  async advance(toBlock: bigint, { requests = Infinity, patience = PATIENCE }: ScanBudget = {}): Promise<boolean> {
    let waited = 0;
    for (let sent = 0; this.nextBlock <= toBlock && sent < requests; sent++) {
      const blocks = Math.min(this.#pageSize.next, this.#mostBlocks, Number(toBlock - this.nextBlock) + 1);
      try {
        await this.#readPage(blocks);
        waited = 0;
      } catch (error) {
        const fault = logFaultOf(error);
        if (fault === 'range' && blocks > 1) {
          this.#pageSize.refuse(blocks);
          continue;
        }
        const wait = Math.max(retryAfterOf(error), waited + FIRST_PAUSE);
        waited += wait;
        if (fault !== 'busy' || waited > patience) throw error;
        await pause(wait);
      }
    }
    return this.nextBlock > toBlock;
  }

  async #readPage(blocks: number): Promise<void> {
    const last = this.nextBlock + BigInt(blocks - 1);
    const page = { ...this.#filter, fromBlock: numberToHex(this.nextBlock), toBlock: numberToHex(last) };
    // The transport's own retries would repeat a query that is too wide, and would not count towards the budget.
    const logs = await this.#client.request({ method: 'eth_getLogs', params: [page] }, { retryCount: 0 });
    for (const log of logs) this.logs.push(formatLog(log));
    this.nextBlock = last + 1n;
    this.#pageSize.accept(blocks);
  }
}

/** All of a contract's logs in a range, in order. */
export async function readLogs(client: Client, filter: LogFilter, range: BlockRange): Promise<Log[]> {
  const scan = new LogScan(client, filter, range);
  await scan.advance(range.toBlock ?? (await getBlockNumber(client, { cacheTime: 0 })));
  return scan.logs;
}
