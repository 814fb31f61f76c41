// The escrow's facts as plain JSON, which the chain's code, the table's socket and the site's config all share.
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import type { Hex } from '../bytes.ts';
import { countSchema as count, wordSchema } from '../schema.ts';
import { perSeat, seatSchema as seat } from './schema.ts';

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
  /** The block that it was deployed in, before which it has no events. */
  block: count,
});

/** Where an escrow is, as plain JSON. */
export type EscrowDeployment = Readonly<v.InferOutput<typeof deploymentSchema>>;

/** The dealer's signature on an `invitationMessage`, with that message's seat and deadline. */
export interface Invitation {
  readonly seat: number;
  readonly deadline: number;
  readonly signature: Hex;
}

const playerSchema = v.object({
  wallet: addressSchema,
  key: addressSchema,
  stack: count,
  /** Jbits that Riemann has won and keeps for them. */
  held: count,
  abits: count,
  /** Cents paid in during this hand, which join the stack when it ends. */
  topUp: count,
  /** They need a sign-in to be dealt in. */
  away: v.boolean(),
  /** They are paid when this hand ends. */
  leaving: v.boolean(),
});

/** A human at a table. During a hand the amounts are those from before it. */
export type EscrowPlayer = Readonly<v.InferOutput<typeof playerSchema>>;

export const seatListSchema = v.pipe(v.array(seat), v.readonly());

/** What a deal fixes. From `deadline` on, a block time in seconds, the hand can be voided and cannot be settled. */
export const dealtEntries = { dealtIn: seatListSchema, saltHash: wordSchema, deadline: count };

export const escrowTableSchema = v.object({
  phase: v.picklist(['unopened', 'between-hands', 'awaiting-word', 'playing', 'closed']),
  /** The number of the latest hand, from 1. It is 0 before the first. */
  handNumber: count,
  /** The hand in progress. Its `word` is `null` until the oracle has answered. */
  hand: v.nullable(v.object({ ...dealtEntries, button: seat, word: v.nullable(wordSchema) })),
  /** By seat, with `null` for a free seat and for Riemann's. */
  players: v.pipe(perSeat(v.nullable(playerSchema)), v.readonly()),
  /** By seat, how many players it has had. An invitation names this number. */
  sittings: v.pipe(perSeat(count), v.readonly()),
  riemann: v.nullable(v.object({ seat, stack: count, addedBy: seat })),
  /** The next signature to add or remove Riemann names this number. */
  riemannNonce: count,
});

/** A table as the chain has it, as plain JSON. */
export type EscrowTable = Readonly<v.InferOutput<typeof escrowTableSchema>>;
