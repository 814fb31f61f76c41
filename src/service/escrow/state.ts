import * as v from 'valibot';
import { signatureSchema } from '../../protocol/escrow-messages.ts';
import { addressSchema, deploymentSchema } from '../../sdk/poker/escrow.ts';
import { actionSchema, perSeat, seatSchema } from '../../sdk/poker/schema.ts';
import type { PokerState } from '../../sdk/poker/table-state.ts';
import { countSchema as count, wordSchema } from '../../sdk/schema.ts';
import type { Table } from '../../sdk/table/state.ts';

const dealtEntries = {
  button: seatSchema,
  dealtIn: v.pipe(v.array(seatSchema), v.readonly()),
  saltHash: wordSchema,
  deadline: count,
};

const chainTableSchema = v.object({
  phase: v.picklist(['unopened', 'between-hands', 'awaiting-word', 'playing', 'closed']),
  handNumber: count,
  hand: v.nullable(v.object({ ...dealtEntries, word: v.nullable(wordSchema) })),
  players: v.pipe(
    v.array(
      v.nullable(
        v.object({
          wallet: addressSchema,
          key: addressSchema,
          stack: count,
          held: count,
          abits: count,
          topUp: count,
          away: v.boolean(),
          leaving: v.boolean(),
        }),
      ),
    ),
    v.readonly(),
  ),
  sittings: v.pipe(v.array(count), v.readonly()),
  riemann: v.nullable(v.object({ seat: seatSchema, stack: count, addedBy: seatSchema })),
  riemannNonce: count,
});

const handSchema = v.object({
  ...dealtEntries,
  number: count,
  transaction: wordSchema,
  stage: v.picklist(['waiting', 'playing', 'settling']),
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
  at: v.object({ ...deploymentSchema.entries, table: wordSchema }),
  /** The chain has been read up to `block`. `origin` is the hash of the block that the escrow was deployed in. */
  seen: v.nullable(v.object({ ...blockRefSchema.entries, origin: wordSchema })),
  chain: v.nullable(chainTableSchema),
  /** While the table's chain cannot be found: the status to go back to. */
  lost: v.nullable(v.picklist(['open', 'closing'])),
  problem: v.nullable(v.object({ code: v.picklist(['rpc', 'gas', 'budget', 'refused']), message: v.string() })),
  /** Every try at the next deal commits to this salt. It is replaced only once the chain has its hash. */
  nextSalt: wordSchema,
  hand: v.nullable(handSchema),
  last: v.nullable(
    v.object({ number: count, outcome: v.picklist(['settled', 'voided']), transaction: wordSchema, block: count }),
  ),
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
