import * as v from 'valibot';
import { bigintSchema, parseWith, textSchema, wordSchema } from '../../schema.ts';
import { parseBoard } from '../board.ts';
import { parseTicket } from '../ticket.ts';
import { RECEIPT_FORMAT, type Receipt } from './receipt.ts';

const WHOLE = 'must be a whole number, 0 or more';
const whole = v.pipe(v.number(WHOLE), v.safeInteger(WHOLE), v.minValue(0, WHOLE));
const digits = v.pipe(bigintSchema, v.transform(String));

const receiptSchema = v.object(
  {
    format: v.literal(RECEIPT_FORMAT, `must be "${RECEIPT_FORMAT}"`),
    version: v.literal(1, 'only version 1 can be read'),
    board: textSchema(parseBoard, 'must be a name such as "8-5"'),
    ticket: textSchema(parseTicket, 'must be a name such as "four-down"'),
    wager: digits,
    token: v.object({ symbol: v.string(), decimals: v.pipe(whole, v.maxValue(36, 'must be at most 36')) }),
    source: v.variant('kind', [
      v.object({ kind: v.literal('reel'), hash: wordSchema, round: whole, seed: v.optional(wordSchema) }),
      v.object({
        kind: v.literal('chain'),
        chainId: whole,
        game: v.string(),
        sessionId: digits,
        vrf: v.optional(v.object({ valid: v.boolean(), checks: v.record(v.string(), v.boolean()) })),
      }),
    ]),
    word: wordSchema,
    pathId: whole,
    mask: whole,
    won: v.boolean('must be true or false'),
    payout: digits,
  },
  'must be an object',
);

/** Reads a receipt that came from outside. It checks the shape only. */
export function parseReceipt(input: unknown): Receipt {
  return parseWith(receiptSchema, input, 'receipt');
}
