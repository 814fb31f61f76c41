import * as v from 'valibot';
import { deckRankSchema } from '../cards/schema.ts';
import { type Action, BET_SIZES } from './action.ts';
import { MAX_STACK } from './deal.ts';
import { SEAT_COUNT, SEATS } from './seats.ts';

export const seatSchema = v.picklist(SEATS, 'must be a seat from 0 to 4');

/** An action as it travels in a message. */
export const actionSchema = v.variant(
  'kind',
  [
    v.object({ kind: v.picklist(['check', 'call', 'raise', 'fold', 'away']) }),
    v.object({ kind: v.literal('bet'), size: v.picklist(BET_SIZES, 'must be 1, 2, 4 or 8') }),
    v.object({ kind: v.literal('draw'), mask: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(31)) }),
  ],
  'must be check, bet, call, raise, fold, draw or away',
);

/** A move at a table, which is an action or text. */
export const pokerMoveSchema: v.GenericSchema<unknown, Action | string> = v.union(
  [v.string(), actionSchema],
  'must be text such as "bet 2", or an action such as {"kind": "bet", "size": 2}',
);

const CENTS = 'must be whole cents, from 0 to 10^14';
const centsSchema = v.pipe(v.number(CENTS), v.integer(CENTS), v.minValue(0, CENTS), v.maxValue(MAX_STACK, CENTS));

export function perSeat<Item extends v.GenericSchema>(item: Item) {
  const message = 'must be a list of five, one for each seat';
  return v.pipe(v.array(item, message), v.length(SEAT_COUNT, message));
}

/** A hand's record. The deck rank stays in decimal, so what comes out is still plain JSON. */
export const handRecordSchema = v.pipe(
  v.object(
    {
      button: seatSchema,
      stacks: perSeat(v.nullable(centsSchema)),
      deckRank: v.pipe(deckRankSchema, v.transform(String)),
      actions: v.array(v.string('must be a string such as "bet 2"'), 'must be a list of strings'),
      riemann: v.optional(
        v.pipe(
          v.nullable(seatSchema),
          v.transform((seat) => seat ?? undefined),
        ),
      ),
      held: v.optional(perSeat(centsSchema)),
      abits: v.optional(perSeat(centsSchema)),
    },
    'must be an object with button, stacks, deckRank and actions',
  ),
  v.check(
    ({ riemann, held, abits }) => [held, abits].every((list) => (list === undefined) === (riemann === undefined)),
    '"riemann", "held" and "abits" go together: give all three or none',
  ),
  v.check(
    ({ riemann, stacks }) => riemann === undefined || stacks[riemann] !== null,
    '"riemann" must be a seat that is dealt in',
  ),
);
