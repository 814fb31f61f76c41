import {
  type Address,
  type Client,
  formatTransactionReceipt,
  type Hash,
  numberToHex,
  type RpcTransaction,
  type TransactionReceipt,
} from 'viem';
import { getBlockNumber, getTransactionCount } from 'viem/actions';
import type { Deadline } from '../deadline.ts';
import { type LogFilter, readLogs } from '../logs.ts';

/** The way to a transaction, as plain JSON. */
export interface Sent {
  /** It is missing if the wallet signed the transaction itself, and its reply was lost. */
  readonly transaction?: Hash;
  /** The block that holds the transaction or, until it has been mined, the newest block when it was sent. */
  readonly block: number;
  /** Until it has been mined: its sender, and the random hex digits that follow its calldata. */
  readonly unmined?: { readonly from: Address; readonly tag: string };
}

export interface Search {
  /** It matches a log that the transaction emits, by which it is found if its hash is unknown or has changed. */
  readonly filter: LogFilter;
  /** A node or a wallet took the transaction. Base keeps its pool private, so it may be there though no node shows it. */
  readonly wasAccepted?: boolean;
  /** Sends the same signed bytes again, and tells whether the node has them or may have. */
  readonly sendAgain?: () => Promise<boolean>;
}

/** A re-org hands its transactions back to the pool, so one that has gone is given this long to be mined again. */
const GRACE = 10_000;

/** A node's logs may lack this many of its newest blocks. It is about a minute on Base. */
const LOG_LAG = 32;

/** The hash of the transaction whose calldata carries the tag. A wallet that raises its fee changes only the hash. */
async function findTagged(
  client: Client,
  tag: string,
  fromBlock: number,
  filter: LogFilter,
): Promise<Hash | undefined> {
  for (const { transactionHash } of await readLogs(client, filter, { fromBlock: BigInt(fromBlock) })) {
    const found = await client.request({ method: 'eth_getTransactionByHash', params: [transactionHash as Hash] });
    if (found?.input.includes(tag)) return found.hash;
  }
  return undefined;
}

/** The same from the newest blocks themselves, which are too large to be read at every look. */
async function findTaggedInBlocks(client: Client, tag: string, fromBlock: number): Promise<Hash | undefined> {
  const latest = Number(await getBlockNumber(client, { cacheTime: 0 }));
  for (let block = Math.max(fromBlock, latest - LOG_LAG); block <= latest; block++) {
    const found = await client.request({ method: 'eth_getBlockByNumber', params: [numberToHex(block), true] });
    const transactions = (found?.transactions ?? []) as readonly RpcTransaction[];
    const tagged = transactions.find(({ input }) => input.includes(tag));
    if (tagged) return tagged.hash;
  }
  return undefined;
}

async function hasWaitingTransactions(client: Client, address: Address): Promise<boolean> {
  const [pending, latest] = await Promise.all(
    (['pending', 'latest'] as const).map((blockTag) => getTransactionCount(client, { address, blockTag })),
  );
  return pending > latest;
}

/** `unclear` says that the node is behind, and `absent` that it has the block but no trace of the transaction. */
async function look(
  client: Client,
  { transaction, block, unmined }: Sent,
  search: Search,
  isLastLook = false,
): Promise<TransactionReceipt | 'pooled' | 'unclear' | 'absent'> {
  if (transaction) {
    const found = await client.request({ method: 'eth_getTransactionReceipt', params: [transaction] });
    if (found) {
      const receipt = formatTransactionReceipt(found);
      // Base gives a receipt before its block is sealed, and until then a read at `latest` does not show the transaction.
      return (await getBlockNumber(client, { cacheTime: 0 })) >= receipt.blockNumber ? receipt : 'unclear';
    }
    if (await client.request({ method: 'eth_getTransactionByHash', params: [transaction] })) return 'pooled';
  }
  const there = await client.request({ method: 'eth_getBlockByNumber', params: [numberToHex(block), false] });
  if (!there || (there.transactions as readonly unknown[]).includes(transaction)) return 'unclear';
  // Bytes that were signed here have one hash for good.
  if (!unmined || search.sendAgain) return 'absent';
  const tagged =
    (await findTagged(client, unmined.tag, block, search.filter)) ??
    (isLastLook && (await findTaggedInBlocks(client, unmined.tag, block)));
  if (tagged) return look(client, { transaction: tagged, block }, search);
  return !transaction && (await hasWaitingTransactions(client, unmined.from)) ? 'unclear' : 'absent';
}

/**
 * Waits for a transaction's receipt, wherever it is mined. It is `dropped` if it has left the chain or never reached it,
 * and `pending` if the time ran out first. It throws the node's error if the node is out of reach by then.
 */
export async function waitUntilMined(
  client: Client,
  sent: Sent,
  search: Search,
  deadline: Deadline,
): Promise<TransactionReceipt | 'dropped' | 'pending'> {
  let mayBeHidden = search.wasAccepted && !search.sendAgain;
  let absentSince: number | undefined;
  for (;;) {
    const isLastLook = absentSince !== undefined && Date.now() - absentSince >= GRACE;
    const seen = await deadline.outlast(() => look(client, sent, search, isLastLook));
    if (typeof seen === 'object') return seen;
    if (seen === 'pooled') mayBeHidden = false;
    const isGone = seen === 'absent' && !mayBeHidden && !(await search.sendAgain?.());
    absentSince = isGone ? (absentSince ?? Date.now()) : undefined;
    if (isGone && isLastLook) return 'dropped';
    // That a block has lost a transaction is a fact. That a new one has not arrived yet proves nothing.
    if (!(await deadline.rest())) return isGone && !sent.unmined ? 'dropped' : 'pending';
  }
}
