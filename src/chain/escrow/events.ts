import {
  type Client,
  formatLog,
  isAddressEqual,
  type Log,
  numberToHex,
  type ParseEventLogsReturnType,
  parseEventLogs,
} from 'viem';
import { getBlockNumber } from 'viem/actions';
import { tableEscrowAbi } from '../abi/table-escrow.ts';
import type { TableRef } from './messages.ts';

type EscrowEvent = ParseEventLogsReturnType<typeof tableEscrowAbi, undefined, true>[number];

/** A decoded log about one table, with its block and transaction. */
export type TableEvent = Exclude<EscrowEvent, { eventName: 'WordIgnored' | 'EIP712DomainChanged' }>;

/** Picks one table's events out of any logs, such as those of a receipt. */
export function tableEvents({ escrow, table }: TableRef, logs: readonly Log[]): TableEvent[] {
  const own = logs.filter((log) => isAddressEqual(log.address, escrow) && log.topics[1] === table.toLowerCase());
  return parseEventLogs({ abi: tableEscrowAbi, logs: own }) as TableEvent[];
}

export interface BlockRange {
  readonly fromBlock: bigint;
  /** By default the latest block. */
  readonly toBlock?: bigint;
  /** The most blocks to ask for at once. */
  readonly pageSize?: bigint;
}

/**
 * A table's events in order. Public nodes limit the blocks or the results of one query, and each words its refusal
 * differently, so any failure halves the page. Only a failure on a single block is given up on.
 */
export async function readEvents(client: Client, at: TableRef, range: BlockRange): Promise<TableEvent[]> {
  const last = range.toBlock ?? (await getBlockNumber(client, { cacheTime: 0 }));
  const events: TableEvent[] = [];
  let size = range.pageSize ?? 100_000n;
  for (let from = range.fromBlock; from <= last; ) {
    const to = from + size - 1n < last ? from + size - 1n : last;
    const filter = {
      address: at.escrow,
      topics: [null, at.table],
      fromBlock: numberToHex(from),
      toBlock: numberToHex(to),
    };
    try {
      const logs = await client.request({ method: 'eth_getLogs', params: [filter] });
      for (const event of tableEvents(
        at,
        logs.map((log) => formatLog(log)),
      ))
        events.push(event);
      from = to + 1n;
    } catch (error) {
      if (to === from) throw error;
      size = (to - from + 1n) / 2n;
    }
  }
  return events;
}
