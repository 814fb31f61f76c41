import { type Address, type Client, formatLog, type Log, type LogTopic, numberToHex } from 'viem';
import { getBlockNumber } from 'viem/actions';

export interface BlockRange {
  readonly fromBlock: bigint;
  /** By default the latest block. */
  readonly toBlock?: bigint;
  /** The most blocks to ask for at once. */
  readonly pageSize?: bigint;
}

/**
 * A contract's logs in order. Public nodes limit the blocks or the results of one query, and each words its refusal
 * differently, so any failure halves the page. Only a failure on a single block is given up on.
 */
export async function readLogs(
  client: Client,
  filter: { address: Address; topics: LogTopic[] },
  range: BlockRange,
): Promise<Log[]> {
  const last = range.toBlock ?? (await getBlockNumber(client, { cacheTime: 0 }));
  const logs: Log[] = [];
  let size = range.pageSize ?? 100_000n;
  for (let from = range.fromBlock; from <= last; ) {
    const to = from + size - 1n < last ? from + size - 1n : last;
    try {
      const page = { ...filter, fromBlock: numberToHex(from), toBlock: numberToHex(to) };
      for (const log of await client.request({ method: 'eth_getLogs', params: [page] })) logs.push(formatLog(log));
      from = to + 1n;
    } catch (error) {
      if (to === from) throw error;
      size = (to - from + 1n) / 2n;
    }
  }
  return logs;
}
