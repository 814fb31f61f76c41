import type { Account, Chain, Client, TransactionReceipt, Transport } from 'viem';
import { getBlockNumber, waitForTransactionReceipt } from 'viem/actions';
import type { Hex } from '../sdk/bytes.ts';
import { RuleError } from '../sdk/errors.ts';
import { pollUntil } from './poll.ts';

/** A viem wallet client that has an account. */
export type Signer = Client<Transport, Chain | undefined, Account>;

/** A transaction passed its trial, then failed when it was mined or was replaced in the wallet. */
export class TransactionFailedError extends RuleError {
  override name = 'TransactionFailedError';

  constructor(hash: Hex, currency = 'jbits') {
    super(`Transaction ${hash} failed or was cancelled, so it moved no ${currency}.`);
  }
}

/** Waits until a transaction has succeeded. A wallet may raise its fee meanwhile, but may not replace the call. */
export async function waitForSuccess(client: Client, hash: Hex, currency?: string): Promise<TransactionReceipt> {
  let superseded = false;
  const receipt = await waitForTransactionReceipt(client, {
    hash,
    onReplaced: ({ reason }) => {
      superseded = reason !== 'repriced';
    },
  });
  if (superseded || receipt.status !== 'success') throw new TransactionFailedError(hash, currency);
  // Base gives a receipt before its block is sealed, and until then a read at `latest` does not show the transaction.
  await pollUntil(() =>
    getBlockNumber(client, { cacheTime: 0 }).then(
      (latest) => latest >= receipt.blockNumber,
      () => false,
    ),
  );
  return receipt;
}
