// How someone who has bought a seat on chain proves that it is theirs: by signing a challenge.
import { hashTypedData, parseAbi, toFunctionSelector } from 'viem';
import { readContract } from 'viem/actions';
import { seatClaimMessage } from '../../chain/escrow/messages.ts';
import { isSignedBy } from '../../chain/escrow/signature.ts';
import { causesOf } from '../../chain/node-faults.ts';
import type { EscrowMessage } from '../../protocol/escrow-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { refuseIf, TableRefusalError } from '../../sdk/table/refusal.ts';
import { seatName } from '../room/names.ts';
import { LOST } from './commands.ts';
import type { Dealer } from './dealer/dealer-object.ts';
import type { EscrowMachine } from './machine.ts';
import type { EscrowedTable } from './state.ts';
import { askAboutWallet } from './strangers.ts';

export type Claim = Extract<EscrowMessage, { type: 'claim' }>;

/** A challenge lasts long enough for a wallet's prompt, in milliseconds. */
export const CHALLENGE_LIFE = 5 * 60_000;

const contractWalletAbi = parseAbi(['function isValidSignature(bytes32 hash, bytes signature) view returns (bytes4)']);

/** Which of the seat's two addresses on chain signed the challenge, if either did. */
export async function claimant(table: EscrowedTable, { seat, signature }: Claim, challenge: Hex) {
  const { at, chain } = table.play.escrow;
  const player = chain?.players[seat];
  const message = seatClaimMessage(at, { seat, challenge });
  for (const role of ['key', 'wallet'] as const) {
    if (player && (await isSignedBy(message, signature, player[role]))) return role;
  }
  return null;
}

/**
 * The seat's wallet, if that is a contract and says that the signature is its own (ERC-1271).
 * @throws {TableRefusalError} if the node cannot be asked
 */
export async function vouchingWallet(
  table: EscrowedTable,
  { seat, signature }: Claim,
  challenge: Hex,
  via: { dealer: Dealer; asker: string },
) {
  const { at, chain } = table.play.escrow;
  const address = chain?.players[seat]?.wallet;
  if (!address) return null;
  const args = [hashTypedData(seatClaimMessage(at, { seat, challenge })), signature] as const;
  const call = { abi: contractWalletAbi, address, functionName: 'isValidSignature', args } as const;
  const answer = await askAboutWallet(via.dealer, via.asker, () =>
    readContract(via.dealer.settings.client, call).catch((error) =>
      isRefusedCall(error) ? null : Promise.reject(error),
    ),
  );
  return answer === toFunctionSelector(contractWalletAbi[0]) ? address : null;
}

/** A wallet may revert on a wrong signature, and an ordinary one has no code and returns nothing. */
function isRefusedCall(error: unknown): boolean {
  return causesOf(error).some(({ name, details }) => /^AbiDecoding/.test(name ?? '') || /revert/i.test(details ?? ''));
}

/** What the room found out about a claim. `challenge` is `null` if the socket had no fresh one. */
interface ClaimProof {
  readonly key: string;
  readonly challenge: Hex | null;
  readonly signer: 'key' | 'wallet' | null;
  readonly tokenUsed: boolean;
}

/** Gives the seat to a new key, and returns the key that had it. */
export function claimSeat(machine: EscrowMachine, { seat, name }: Claim, proof: ClaimProof): string {
  const { key, challenge, signer, tokenUsed } = proof;
  const { lost, problem } = machine.escrow;
  const holder = machine.table.seats[seat];
  refuseIf('table-closed', lost !== null && LOST);
  refuseIf('bad-challenge', !challenge && 'Ask for a new challenge: each works once, on one socket, for 5 minutes.');
  refuseIf('not-ready', !signer && problem?.code === 'rpc' && problem.message);
  if (!holder) throw new TableRefusalError('not-ready', 'The chain does not show anyone in that seat yet.');
  refuseIf('bad-signature', !signer && 'Only the wallet that paid for a seat, or its key, can claim it.');
  refuseIf('token-used', tokenUsed && 'A token is good for one sitting.');
  machine.updateSeat(seat, { key, name: seatName(machine.table, seat, name) });
  // A player who signs with the wallet has lost the seat's key. They cannot move, and could only lose antes.
  if (signer === 'wallet') machine.sitOut(seat);
  return holder.key;
}
