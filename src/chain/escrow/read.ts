import { type Address, type Client, zeroAddress } from 'viem';
import { readContract } from 'viem/actions';
import type { Hex } from '../../sdk/bytes.ts';
import type { Purse } from '../../sdk/poker/ledger.ts';
import { jbitAbi } from '../abi/jbit.ts';
import { tableEscrowAbi } from '../abi/table-escrow.ts';
import type { EscrowDeployment } from './deployment.ts';
import type { TableRef } from './messages.ts';
import { fromSeatMask, seatOrNull } from './seat-mask.ts';

const PHASES = ['unopened', 'between-hands', 'awaiting-word', 'playing', 'closed'] as const;

/** A human at a table. During a hand the amounts are those from before it. */
export interface EscrowPlayer extends Purse {
  readonly wallet: Address;
  readonly key: Address;
  /** Cents paid in during this hand, which join the stack when it ends. */
  readonly topUp: number;
  /** They need a sign-in to be dealt in. */
  readonly away: boolean;
  /** They are paid when this hand ends. */
  readonly leaving: boolean;
}

/** A table as the chain has it, as plain JSON. */
export interface EscrowTable {
  readonly phase: (typeof PHASES)[number];
  /** The number of the latest hand, from 1. It is 0 before the first. */
  readonly handNumber: number;
  /** The hand in progress. */
  readonly hand: {
    readonly button: number;
    readonly dealtIn: readonly number[];
    readonly saltHash: Hex;
    /** `null` until the oracle has answered. */
    readonly word: Hex | null;
    /** From this block time on, in seconds, it can be voided and cannot be settled. */
    readonly deadline: number;
  } | null;
  /** By seat, with `null` for a free seat and for Riemann's. */
  readonly players: readonly (EscrowPlayer | null)[];
  /** By seat, how many players it has had. An invitation names this number. */
  readonly sittings: readonly number[];
  readonly riemann: { readonly seat: number; readonly stack: number; readonly addedBy: number } | null;
  /** The next signature to add or remove Riemann names this number. */
  readonly riemannNonce: number;
}

/** Reads a table at `blockNumber`, or at the latest block. */
export async function readTable(client: Client, at: TableRef, blockNumber?: bigint): Promise<EscrowTable> {
  const view = await readContract(client, {
    abi: tableEscrowAbi,
    address: at.escrow,
    functionName: 'getTable',
    args: [at.table],
    blockNumber,
  });
  const { button, saltHash, deadline, seats } = view;
  const phase = PHASES[view.phase];
  const riemann = phase === 'unopened' ? null : seatOrNull(view.riemann);
  const hand = { button, dealtIn: fromSeatMask(view.dealtIn), saltHash, deadline };
  const [away, leaving] = [fromSeatMask(view.away), fromSeatMask(view.leaving)];
  return {
    phase,
    handNumber: view.hand,
    hand:
      phase === 'playing' || phase === 'awaiting-word'
        ? { ...hand, word: phase === 'playing' ? view.word : null }
        : null,
    players: seats.map(({ player: wallet, key, stack, held, abits, topUp }, seat) =>
      wallet === zeroAddress
        ? null
        : { wallet, key, stack, held, abits, topUp, away: away.includes(seat), leaving: leaving.includes(seat) },
    ),
    sittings: seats.map(({ sitting }) => sitting),
    riemann: riemann === null ? null : { seat: riemann, stack: seats[riemann].stack, addedBy: view.sponsor },
    riemannNonce: view.riemannNonce,
  };
}

/** An address's jbits outside the tables, in cents. It can spend `balance + recoverable`. */
export interface JbitWallet {
  readonly balance: number;
  readonly recoverable: number;
  readonly claimed: boolean;
  readonly permitNonce: number;
}

/** Reads an address's jbits at the latest block. */
export async function readWallet(client: Client, { token }: EscrowDeployment, owner: Address): Promise<JbitWallet> {
  const about = { abi: jbitAbi, address: token, args: [owner] } as const;
  const [balance, recoverable, [claimed], nonce] = await Promise.all([
    readContract(client, { ...about, functionName: 'balanceOf' }),
    readContract(client, { ...about, functionName: 'recoverable' }),
    readContract(client, { ...about, functionName: 'accounts' }),
    readContract(client, { ...about, functionName: 'nonces' }),
  ]);
  return { balance: Number(balance), recoverable: Number(recoverable), claimed, permitNonce: Number(nonce) };
}

/** How many hands the dealer has let go void, at all tables. */
export async function readVoidedHands(client: Client, { escrow }: Pick<EscrowDeployment, 'escrow'>): Promise<number> {
  return Number(await readContract(client, { abi: tableEscrowAbi, address: escrow, functionName: 'voidedHands' }));
}
