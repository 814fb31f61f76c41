import * as v from 'valibot';
import { cardNameSchema } from '../cards/schema.ts';
import { countSchema } from '../schema.ts';
import { revealedDeckSchema } from '../table/deal.ts';
import { nameProblem } from '../table/limits.ts';
import { historyOf } from './hand.ts';
import { type HandRecord, type HandResult, replayHand } from './record.ts';
import { handRecordSchema, perSeat, seatSchema } from './schema.ts';
import type { Hand } from './state.ts';

/** In `solo` Riemann is the house, so there is no abit ledger. */
export const modeSchema = v.picklist(['play', 'solo', 'escrowed']);

const nameSchema = v.pipe(
  v.string(),
  v.check((name) => nameProblem(name) === null, 'must be a name that a table accepts'),
);

/** What is known of a hand when it is dealt. */
export const dealtSchema = v.object({
  /** The hand's number at its table, from 1. */
  round: v.pipe(countSchema, v.minValue(1)),
  /** When it was dealt, in milliseconds since 1970. */
  time: v.pipe(countSchema, v.maxValue(253_402_300_799_999, 'must be before the year 10000')),
  mode: modeSchema,
  /** By seat: the humans who were dealt in. */
  players: perSeat(v.nullable(v.object({ name: nameSchema, sitting: countSchema, paidIn: countSchema }))),
  /** Riemann's seat, and the version of the rules that it played by. */
  riemann: v.nullable(v.object({ seat: seatSchema, rules: countSchema })),
  deck: revealedDeckSchema,
});

const amounts = perSeat(countSchema);

export const entrySchema = v.object({
  ...dealtSchema.entries,
  /** As the `poker` command reads it. */
  record: handRecordSchema as v.GenericSchema<unknown, HandRecord>,
  /** As the `poker` command prints it. */
  result: v.object({
    hands: perSeat(v.nullable(v.array(cardNameSchema))),
    put: amounts,
    flows: perSeat(amounts),
    stacks: perSeat(v.nullable(countSchema)),
    held: v.optional(amounts),
    abits: v.optional(amounts),
  }),
  voided: v.optional(v.literal(true)),
});

export type Dealt = v.InferOutput<typeof dealtSchema>;

/** A finished hand in a poker log. */
export type PokerEntry = Dealt & {
  readonly record: HandRecord;
  readonly result: HandResult;
  /** An escrowed hand that was played out but voided on chain, and so paid nobody. */
  readonly voided?: true;
};

/** Every state of a logged hand: as dealt, then after each move. */
export function replayEntry({ record }: PokerEntry): Hand[] {
  return historyOf(replayHand(record));
}

/** The name of a seat that was dealt in. */
export function nameAt({ players }: Dealt, seat: number): string {
  return players[seat]?.name ?? 'Riemann';
}
