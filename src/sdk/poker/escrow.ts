// The escrow's facts as plain JSON, which the chain's code, the table's socket and the site's config all share.
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import type { Hex } from '../bytes.ts';
import { countSchema } from '../schema.ts';
import type { Purse } from './ledger.ts';

/** Where an escrow is, as plain JSON. */
export interface EscrowDeployment {
  readonly chainId: number;
  readonly escrow: Hex;
  readonly token: Hex;
  readonly dealer: Hex;
  /** The block that it was deployed in, before which it has no events. */
  readonly block: number;
}

const ADDRESS = 'must be an address: 0x and 40 hex digits, in lower case or with a right checksum';

/** The mixed case of EIP-55: a letter is upper case where the hash of the lower-case digits has 8 or more. */
function checksummed(address: string): Hex {
  const digits = address.slice(2).toLowerCase();
  const hash = bytesToHex(keccak_256(utf8ToBytes(digits)));
  return `0x${digits.replace(/[a-f]/g, (letter, at) => (hash[at] >= '8' ? letter.toUpperCase() : letter))}`;
}

function isAddress(text: string): boolean {
  return /^0x[0-9a-fA-F]{40}$/.test(text) && (text === text.toLowerCase() || text === checksummed(text));
}

/** An address, read in its checksummed form. */
export const addressSchema = v.pipe(v.string(ADDRESS), v.check(isAddress, ADDRESS), v.transform(checksummed));

export const deploymentSchema = v.object({
  chainId: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  escrow: addressSchema,
  token: addressSchema,
  dealer: addressSchema,
  block: countSchema,
});

/** The dealer's signature on an `invitationMessage`, with that message's seat and deadline. */
export interface Invitation {
  readonly seat: number;
  readonly deadline: number;
  readonly signature: Hex;
}

/** A human at a table. During a hand the amounts are those from before it. */
export interface EscrowPlayer extends Purse {
  readonly wallet: Hex;
  readonly key: Hex;
  /** Cents paid in during this hand, which join the stack when it ends. */
  readonly topUp: number;
  /** They need a sign-in to be dealt in. */
  readonly away: boolean;
  /** They are paid when this hand ends. */
  readonly leaving: boolean;
}

/** A table as the chain has it, as plain JSON. */
export interface EscrowTable {
  readonly phase: 'unopened' | 'between-hands' | 'awaiting-word' | 'playing' | 'closed';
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
