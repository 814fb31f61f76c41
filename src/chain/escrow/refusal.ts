import { type Address, type DecodeErrorResultReturnType, decodeErrorResult, encodeErrorResult, isHex } from 'viem';
import type { Hex } from '../../sdk/bytes.ts';
import { formatJbits } from '../../sdk/cents.ts';
import { RuleError } from '../../sdk/errors.ts';
import { jbitAbi } from '../abi/jbit.ts';
import { tableEscrowAbi } from '../abi/table-escrow.ts';

const ABI = [...tableEscrowAbi, ...jbitAbi] as const;
type Revert = DecodeErrorResultReturnType<typeof ABI>;

const jbits = (cents: bigint) => formatJbits(Number(cents));

/** A sentence for each error that a player can meet. The dealer's are shown by name. */
function explain({ errorName, args }: Revert): string {
  switch (errorName) {
    case 'TableNotOpen':
      return 'This table is not open.';
    case 'SeatTaken':
      return 'That seat is taken.';
    case 'AlreadySeated':
      return 'This wallet already has a seat at this table.';
    case 'NotSeated':
      return 'This wallet has no seat at this table.';
    case 'InvitationExpired':
      return 'The invitation has expired. Ask for the seat again.';
    case 'BadInvitation':
      return 'The invitation is for another wallet or seat, or has been used. Ask for the seat again.';
    case 'AmountOutOfRange':
      if (args[2] === 0n) return 'This seat already has the most that a top-up may reach, 100 jbits.';
      return `The amount must be from ${jbits(args[1])} to ${jbits(args[2])} jbits, not ${jbits(args[0])}.`;
    case 'HandInProgress':
      return `That must wait until hand ${args[0]} is over.`;
    case 'HandNotInProgress':
      return `Hand ${args[0]} is not in progress.`;
    case 'HandNotExpired':
      return `Hand ${args[0]} can be voided from ${new Date(Number(args[1]) * 1000).toUTCString()}.`;
    case 'AlreadyClaimed':
      return 'This wallet has already claimed its opening jbits.';
    case 'ERC20InsufficientBalance':
      return `That takes ${jbits(args[2])} jbits, and this wallet has ${jbits(args[1])}.`;
    case 'ERC20InsufficientAllowance':
      return `The wallet has not permitted the table to take ${jbits(args[2])} jbits.`;
    default:
      return `The escrow refused with ${errorName}(${(args ?? []).join(', ')}).`;
  }
}

/** The escrow or the token refused a call, and changed nothing. */
export class EscrowRefusedError extends RuleError {
  override name = 'EscrowRefusedError';
  /** The name of the contract's error, such as `SeatTaken`. */
  readonly reason: Revert['errorName'];
  readonly args: readonly unknown[];

  constructor(revert: Revert, cause?: unknown) {
    super(explain(revert), { cause });
    this.reason = revert.errorName;
    this.args = revert.args ?? [];
  }
}

/** Reads revert data, such as the reason in a `DealFailed` event. It is `null` if neither contract has the error. */
export function decodeRefusal(data: Hex, cause?: unknown): EscrowRefusedError | null {
  try {
    return new EscrowRefusedError(decodeErrorResult({ abi: ABI, data }), cause);
  } catch {
    return null;
  }
}

/** The refusal that the token would give for taking `needs` cents from a wallet that has fewer. */
export function tooFewJbits(owner: Address, has: number, needs: number): EscrowRefusedError {
  const args = [owner, BigInt(has), BigInt(needs)] as const;
  const data = encodeErrorResult({ abi: ABI, errorName: 'ERC20InsufficientBalance', args });
  return new EscrowRefusedError(decodeErrorResult({ abi: ABI, data }));
}

/** Nodes and wallets nest revert data at different depths, under `data` and `cause`. */
function revertData(error: unknown): Hex | null {
  if (isHex(error)) return error;
  if (typeof error !== 'object' || error === null) return null;
  const { data, cause } = error as { data?: unknown; cause?: unknown };
  return revertData(data) ?? revertData(cause);
}

/** The refusal behind an error from viem, or `null` if it had another cause, such as a lost connection. */
export function refusalOf(error: unknown): EscrowRefusedError | null {
  const data = revertData(error);
  return data && decodeRefusal(data, error);
}
