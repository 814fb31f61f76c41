import * as v from 'valibot';
import { signatureSchema } from '../../protocol/escrow-messages.ts';
import { DEALER_PROBLEMS, escrowViewSchema, handStatusSchema } from '../../protocol/escrow-view.ts';
import { actionSchema, perSeat, seatSchema } from '../../sdk/poker/schema.ts';
import type { PokerState } from '../../sdk/poker/table-state.ts';
import { countSchema as count, wordSchema } from '../../sdk/schema.ts';
import type { Table } from '../../sdk/table/state.ts';

const handSchema = v.object({
  ...handStatusSchema.entries,
  button: seatSchema,
  /** The salt is `null` if someone else dealt with the dealer's key. Such a hand can only expire. */
  salt: v.nullable(wordSchema),
  /** Each seat's latest signature, which covers the hand up to that move. */
  signatures: perSeat(v.nullable(signatureSchema)),
  /** `actions` and `away` are filled in when the hand is over. */
  actions: v.array(actionSchema),
  away: v.array(seatSchema),
  /** The seats' tallies from before the hand, which come back if it is voided. */
  tallies: perSeat(v.nullable(v.object({ net: v.optional(v.number()), handsWon: count }))),
});

const blockRefSchema = v.object({ block: count, hash: wordSchema });

export const escrowSchema = v.object({
  ...v.pick(escrowViewSchema, ['at', 'chain', 'last']).entries,
  /** The chain has been read up to `block`. `origin` is the hash of the block that the escrow was deployed in. */
  seen: v.nullable(v.object({ ...blockRefSchema.entries, origin: wordSchema })),
  /** While the table's chain cannot be found: the status to go back to. */
  lost: v.nullable(v.picklist(['open', 'closing'])),
  problem: v.nullable(v.object({ code: v.picklist(DEALER_PROBLEMS), message: v.string() })),
  /** Every try at the next deal commits to this salt. It is replaced only once the chain has its hash. */
  nextSalt: wordSchema,
  hand: v.nullable(handSchema),
  /** By seat: the signed sign-ins for the next hand. */
  signIns: perSeat(v.nullable(signatureSchema)),
  /** A signed change for the next hand. `riemann` is the seat for Riemann, or `null` to remove it. */
  riemannChange: v.nullable(
    v.object({ seat: seatSchema, riemann: v.nullable(seatSchema), signature: signatureSchema }),
  ),
  /** By seat: until when an invitation to it may be used, in seconds. */
  invited: perSeat(count),
});

/** What a table keeps of its dealings with the chain. It is stored with the game, so the two never disagree. */
export type Escrow = Readonly<v.InferOutput<typeof escrowSchema>>;
export type EscrowedHand = v.InferOutput<typeof handSchema>;
export type BlockRef = v.InferOutput<typeof blockRefSchema>;
export type EscrowedState = PokerState & { readonly escrow: Escrow };
export type EscrowedTable = Table<EscrowedState>;

export function nextHandOf({ chain }: Escrow): number {
  return (chain?.handNumber ?? 0) + 1;
}
