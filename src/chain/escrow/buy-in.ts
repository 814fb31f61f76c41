import type { Address, TransactionReceipt } from 'viem';
import { getBlock, signTypedData } from 'viem/actions';
import type { Hex } from '../../sdk/bytes.ts';
import type { EscrowDeployment, Invitation } from '../../sdk/poker/escrow.ts';
import type { Signer } from '../transaction.ts';
import { playerCalls } from './calls.ts';
import { type Permit, permitMessage } from './permit.ts';
import { readWallet } from './read.ts';
import { send } from './send.ts';

const PERMIT_SECONDS = 3600;

/** Asks the wallet to let the escrow take `amount` cents, once. */
async function signPermit(signer: Signer, deployment: EscrowDeployment, amount: number): Promise<Permit> {
  const owner = signer.account.address;
  const [wallet, block] = await Promise.all([readWallet(signer, deployment, owner), getBlock(signer)]);
  // A chain that mines on demand can be behind the clock, and one under test can be ahead of it.
  const deadline = Math.max(Number(block.timestamp), Math.floor(Date.now() / 1000)) + PERMIT_SECONDS;
  const message = permitMessage(deployment, { owner, amount, nonce: wallet.permitNonce, deadline });
  return { deadline, signature: await signTypedData(signer, { ...message, account: signer.account }) };
}

/** Takes a seat with one signature and one transaction. `key` is the address that will sign the player's moves. */
export async function buyIn(
  signer: Signer,
  at: EscrowDeployment & { table: Hex },
  seating: { invitation: Invitation; key: Address; amount: number },
): Promise<TransactionReceipt> {
  return send(signer, playerCalls(at).sit({ ...seating, permit: await signPermit(signer, at, seating.amount) }));
}

/** Adds `amount` cents to the signer's seat. During a hand they join the stack when it ends. */
export async function topUp(
  signer: Signer,
  at: EscrowDeployment & { table: Hex },
  amount: number,
): Promise<TransactionReceipt> {
  return send(signer, playerCalls(at).topUp(amount, await signPermit(signer, at, amount)));
}
