import type { Address, Client, TransactionReceipt } from 'viem';
import { getBlock, getCode, readContract, signTypedData } from 'viem/actions';
import type { Hex } from '../../sdk/bytes.ts';
import type { EscrowDeployment, Invitation } from '../../sdk/poker/escrow.ts';
import { jbitAbi } from '../abi/jbit.ts';
import { causesOf } from '../node-faults.ts';
import type { Signer } from '../transaction.ts';
import { approveCall, type Call, playerCalls } from './calls.ts';
import { type Permit, permitMessage } from './permit.ts';
import { readWallet } from './read.ts';
import { EscrowRefusedError, tooFewJbits } from './refusal.ts';
import { send } from './send.ts';
import { isSignedBy } from './signature.ts';

const PERMIT_SECONDS = 3600;
/** Under EIP-7702 a plain key's account may have code that starts so. Its key can still sign a permit. */
const DELEGATION = '0xef0100';
/** The codes with which a wallet says that it has no such method. */
const UNSUPPORTED: readonly unknown[] = [4200, -32601, -32004];

/** Whether the address is a contract, which has no key of its own and need not hold its own gas. */
export async function isContractWallet(client: Client, address: Address): Promise<boolean> {
  const code = await getCode(client, { address });
  return code !== undefined && !code.startsWith(DELEGATION);
}

/** Asks the wallet to let the escrow take `amount` cents, once. It gives nothing if the token would not accept that. */
async function signPermit(signer: Signer, deployment: EscrowDeployment, amount: number): Promise<Permit | undefined> {
  const owner = signer.account.address;
  if (await isContractWallet(signer, owner)) return undefined;
  const [wallet, block] = await Promise.all([readWallet(signer, deployment, owner), getBlock(signer)]);
  // A chain that mines on demand can be behind the clock, and one under test can be ahead of it.
  const deadline = Math.max(Number(block.timestamp), Math.floor(Date.now() / 1000)) + PERMIT_SECONDS;
  const message = permitMessage(deployment, { owner, amount, nonce: wallet.permitNonce, deadline });
  try {
    const signature = await signTypedData(signer, { ...message, account: signer.account });
    return (await isSignedBy(message, signature, owner)) ? { deadline, signature } : undefined;
  } catch (error) {
    if (causesOf(error).some(({ code }) => UNSUPPORTED.includes(code))) return undefined;
    throw error;
  }
}

/** Sends a call that takes `amount` cents: from an allowance that is there, or by a permit, or after an approval. */
async function pay(signer: Signer, at: EscrowDeployment, amount: number, callWith: (permit?: Permit) => Call) {
  const owner = signer.account.address;
  const args = [owner, at.escrow] as const;
  const allowance = await readContract(signer, { abi: jbitAbi, address: at.token, functionName: 'allowance', args });
  const permit = allowance < amount ? await signPermit(signer, at, amount) : undefined;
  try {
    return await send(signer, callWith(permit));
  } catch (error) {
    // The call was only tried. Any other refusal would have wasted the approval's gas.
    const needsApproval = error instanceof EscrowRefusedError && error.reason === 'ERC20InsufficientAllowance';
    if (permit || !needsApproval) throw error;
  }
  // The token looks at the allowance first, so the trial has said nothing about the balance.
  const { balance, recoverable } = await readWallet(signer, at, owner);
  if (balance + recoverable < amount) throw tooFewJbits(owner, balance + recoverable, amount);
  await send(signer, approveCall(at, amount));
  return send(signer, callWith());
}

/**
 * Takes a seat with one signature and one transaction. A contract wallet cannot sign a permit, so it sends an approval
 * of exactly `amount` first. `key` is the address that will sign the player's moves.
 */
export async function buyIn(
  signer: Signer,
  at: EscrowDeployment & { table: Hex },
  seating: { invitation: Invitation; key: Address; amount: number },
): Promise<TransactionReceipt> {
  return pay(signer, at, seating.amount, (permit) => playerCalls(at).sit({ ...seating, permit }));
}

/** Adds `amount` cents to the signer's seat, paying as `buyIn` does. During a hand they join the stack when it ends. */
export async function topUp(
  signer: Signer,
  at: EscrowDeployment & { table: Hex },
  amount: number,
): Promise<TransactionReceipt> {
  return pay(signer, at, amount, (permit) => playerCalls(at).topUp(amount, permit));
}
