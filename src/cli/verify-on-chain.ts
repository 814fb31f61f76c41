import { BaseError, createPublicClient, getAddress, type Hex, http } from 'viem';
import { verifyTable } from '../chain/escrow/history/verify.ts';
import type { Report } from '../sdk/verify/report.ts';
import { UsageError } from './exit.ts';

export async function verifyOnChain(rpc: string, escrow: Hex, table: Hex, fromBlock: bigint): Promise<Report> {
  const client = createPublicClient({ transport: http(rpc) });
  try {
    if (!(await client.getCode({ address: escrow })))
      throw new UsageError(`There is no contract at ${escrow} on this chain.`);
    return await verifyTable(
      client,
      { chainId: await client.getChainId(), escrow: getAddress(escrow), table },
      { fromBlock },
    );
  } catch (error) {
    if (!(error instanceof BaseError)) throw error;
    // Not the whole message: it holds the node's address, and so often a key.
    throw new UsageError(`The table cannot be read from the node: ${error.shortMessage} ${error.details ?? ''}`.trim());
  }
}
