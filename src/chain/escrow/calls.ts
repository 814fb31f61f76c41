// Transactions as plain data, so that a wallet can send them and a dealer can sign and store them first.
import { type Address, type ContractFunctionArgs, type ContractFunctionName, encodeFunctionData } from 'viem';
import { type Hex, keccak256 } from '../../sdk/bytes.ts';
import type { Action } from '../../sdk/poker/action.ts';
import type { EscrowDeployment, Invitation } from '../../sdk/poker/escrow.ts';
import { jbitAbi } from '../abi/jbit.ts';
import { tableEscrowAbi } from '../abi/table-escrow.ts';
import { encodeActions } from './actions.ts';
import type { TableRef } from './messages.ts';
import { type Permit, toPermitArgument } from './permit.ts';
import { toSeatMask } from './seat-mask.ts';
import { toCompact } from './signature.ts';

/** A contract call, ready to be sent. */
export interface Call {
  readonly to: Address;
  readonly data: Hex;
}

/** 65-byte signatures by seat, with a gap where there is none. */
type SeatSignatures = readonly (Hex | null | undefined)[];

export interface Deal {
  /** One more than the table's last hand. */
  readonly hand: number;
  /** The call holds only the salt's hash. */
  readonly salt: Hex;
  readonly seats: readonly number[];
  /** A seat that is away is dealt in only with its signature on a `signInMessage`. */
  readonly signIns?: SeatSignatures;
}

export interface Settlement {
  readonly hand: number;
  readonly salt: Hex;
  readonly actions: readonly Action[];
  /** Each human's signature on their last move of the hand. */
  readonly signatures: SeatSignatures;
}

type Write = ContractFunctionName<typeof tableEscrowAbi, 'nonpayable'>;

function escrowCall<Name extends Write>(
  to: Address,
  functionName: Name,
  args: ContractFunctionArgs<typeof tableEscrowAbi, 'nonpayable', Name>,
): Call {
  return { to, data: encodeFunctionData({ abi: tableEscrowAbi, functionName, args } as never) };
}

function bySeat([a, b, c, d, e]: SeatSignatures) {
  return [toCompact(a), toCompact(b), toCompact(c), toCompact(d), toCompact(e)] as const;
}

function dealArgument({ hand, salt, seats, signIns = [] }: Deal) {
  return { hand, saltHash: keccak256(salt), seats: toSeatMask(seats), signIns: bySeat(signIns) };
}

function settlementArgument({ hand, salt, actions, signatures }: Settlement) {
  return { hand, salt, actions: encodeActions(actions), signatures: bySeat(signatures) };
}

/** What a player's wallet sends to a table. Amounts are cents. */
export function playerCalls({ escrow, table }: TableRef) {
  return {
    sit: (seating: { invitation: Invitation; key: Address; amount: number; permit?: Permit }) =>
      escrowCall(escrow, 'sit', [
        table,
        { ...seating.invitation, signature: toCompact(seating.invitation.signature) },
        seating.key,
        BigInt(seating.amount),
        toPermitArgument(seating.permit),
      ]),
    topUp: (amount: number, permit?: Permit) =>
      escrowCall(escrow, 'topUp', [table, BigInt(amount), toPermitArgument(permit)]),
    changeKey: (key: Address) => escrowCall(escrow, 'changeKey', [table, key]),
    leave: () => escrowCall(escrow, 'leaveTable', [table]),
    voidHand: (hand: number) => escrowCall(escrow, 'voidHand', [table, hand]),
  };
}

/** What the dealer sends to a table. */
export function dealerCalls({ escrow, table }: TableRef) {
  return {
    open: () => escrowCall(escrow, 'openTable', [table]),
    close: () => escrowCall(escrow, 'closeTable', [table]),
    unseat: (player: Address) => escrowCall(escrow, 'unseat', [table, player]),
    addRiemann: ({ seat, riemann, signature }: { seat: number; riemann: number; signature: Hex }) =>
      escrowCall(escrow, 'addRiemann', [table, seat, riemann, toCompact(signature)]),
    removeRiemann: ({ seat, signature }: { seat: number; signature: Hex }) =>
      escrowCall(escrow, 'removeRiemann', [table, seat, toCompact(signature)]),
    deal: (deal: Deal) => escrowCall(escrow, 'deal', [table, dealArgument(deal)]),
    settle: (settlement: Settlement) => escrowCall(escrow, 'settle', [table, settlementArgument(settlement)]),
    settleAndDeal: (settlement: Settlement, deal: Deal) =>
      escrowCall(escrow, 'settleAndDeal', [table, settlementArgument(settlement), dealArgument(deal)]),
  };
}

/** Lets the escrow take `amount` cents, for a wallet that cannot sign a permit. */
export function approveCall({ token, escrow }: EscrowDeployment, amount: number): Call {
  const args = [escrow, BigInt(amount)] as const;
  return { to: token, data: encodeFunctionData({ abi: jbitAbi, functionName: 'approve', args }) };
}

/** Claims the opening jbits, or mints what the timer has earned. */
export function tokenCalls({ token }: Pick<EscrowDeployment, 'token'>) {
  return {
    claim: (): Call => ({ to: token, data: encodeFunctionData({ abi: jbitAbi, functionName: 'claim' }) }),
    recover: (owner: Address): Call => ({
      to: token,
      data: encodeFunctionData({ abi: jbitAbi, functionName: 'recover', args: [owner] }),
    }),
  };
}
