// What an escrowed table's socket says, where it differs from a play table's.

import * as v from 'valibot';
import { type Hex, keccak256 } from '../sdk/bytes.ts';
import { addressSchema } from '../sdk/poker/escrow.ts';
import { pokerMoveSchema } from '../sdk/poker/schema.ts';
import { countSchema, parseJson, parseWith, wordSchema } from '../sdk/schema.ts';
import { commandIdSchema as id, roomMessageSchemas, SEAT_COMMANDS } from './room-messages.ts';

/** A table's id on chain is public, so it is a hash of the id in the table's link. */
export function chainTableId(table: string): Hex {
  return keccak256(`0x${table}`);
}

const SIGNATURE = 'must be a signature: 0x and 130 hex digits';

export const signatureSchema = v.custom<Hex>(
  (text) => typeof text === 'string' && /^0x[0-9a-f]{130}$/i.test(text),
  SIGNATURE,
);

export function hexSchema(message: string) {
  return v.custom<Hex>((text) => typeof text === 'string' && /^0x([0-9a-f]{2})*$/i.test(text), message);
}

/** The dealer's signature on an `acknowledgementMessage`. `actions` are encoded, and end with the accepted move. */
export const acknowledgementSchema = v.object({
  type: v.literal('acknowledgement'),
  hand: countSchema,
  actions: hexSchema('must be 0x and a byte for each action'),
  signature: signatureSchema,
});

/** A contract wallet decides for itself what its signatures look like (ERC-1271). */
const walletSignature = hexSchema('must be a signature: 0x and pairs of hex digits');

const seat = v.pipe(countSchema, v.maxValue(4, 'must be a seat from 0 to 4'));
const signature = signatureSchema;

const escrowMessageSchema = v.variant('type', [
  /** Comes first. Without a token the socket watches. */
  v.object({ type: v.literal('hello'), token: v.optional(wordSchema) }),
  /** Asks for an `invitation`, to the seat named or to any that is free. */
  v.object({ type: v.literal('invite'), id, wallet: addressSchema, seat: v.optional(seat) }),
  /** Asks for a `challenge`, which is good for one `claim` on this socket. */
  v.object({ type: v.literal('challenge') }),
  /** Makes `token` the seat's only token. Its key or its wallet signs a `seatClaimMessage`. */
  v.object({ type: v.literal('claim'), id, seat, token: wordSchema, name: v.string(), signature: walletSignature }),
  /** The sender's own transaction has been mined, so the table need not wait for its next look at the chain. */
  v.object({ type: v.literal('sync') }),
  /** The seat's key signs a `moveMessage`. */
  v.object({ type: v.literal('move'), id, at: countSchema, move: pokerMoveSchema, signature }),
  /** The seat's key signs a `signInMessage` for `hand`, which is the view's `nextHand`. */
  v.object({ type: v.literal('sit-in'), id, hand: countSchema, signature }),
  /** The key signs an `addRiemannMessage` or a `removeRiemannMessage` for `hand`. `seat` is the one for Riemann. */
  v.object({ type: v.literal('add-riemann'), id, hand: countSchema, seat, signature }),
  v.object({ type: v.literal('remove-riemann'), id, hand: countSchema, signature }),
  /** On leaving and closing the dealer pays out on chain, with its own gas. */
  v.object({ type: v.picklist(SEAT_COMMANDS.filter((type) => type !== 'sit-in')), id }),
  ...roomMessageSchemas,
]);

export type EscrowMessage = v.InferOutput<typeof escrowMessageSchema>;

export function parseEscrowMessage(text: string): EscrowMessage {
  return parseWith(escrowMessageSchema, parseJson(text, 'message'), 'message to an escrowed table');
}
