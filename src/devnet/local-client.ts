import {
  type Address,
  createTestClient,
  type Hash,
  http,
  publicActions,
  type TransactionReceipt,
  type Transport,
  walletActions,
} from 'viem';
import { hardhat } from 'viem/chains';

/** Who is who among the local chain's unlocked accounts. Their keys are public knowledge. */
export const ACCOUNTS = {
  owner: '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266',
  player: '0x70997970C51812dc3A010C7d01b50e0d17dc79C8',
  oracle: '0x8626f6940E2eb28930eFb4CeF49B2d1F2C9C1199',
} as const satisfies Record<string, Address>;

/** A client that reads a development chain, mines on it and sends from its unlocked accounts. */
export function localClient(chain: string | Transport, defaults: { chainId?: number; account?: Address } = {}) {
  const { chainId: id = hardhat.id, account = ACCOUNTS.owner } = defaults;
  const transport = typeof chain === 'string' ? http(chain, { retryCount: 0, timeout: 60_000 }) : chain;
  return createTestClient({
    mode: 'hardhat',
    chain: { ...hardhat, id },
    account,
    transport,
    cacheTime: 0,
    pollingInterval: 50,
  })
    .extend(publicActions)
    .extend(walletActions);
}

export type LocalClient = ReturnType<typeof localClient>;

export async function mined(client: LocalClient, sending: Promise<Hash>): Promise<TransactionReceipt> {
  const receipt = await client.waitForTransactionReceipt({ hash: await sending, checkReplacement: false });
  if (receipt.status !== 'success') throw new Error(`Transaction ${receipt.transactionHash} reverted.`);
  return receipt;
}
