import * as v from 'valibot';
import { bigintSchema, parseWith, textSchema, wordSchema } from '../../schema.ts';
import { parseBoard } from '../board.ts';
import { drawsSchema, scoresSchema } from '../live-record.ts';
import type { AnyBet } from '../paytable.ts';
import { parseTicket } from '../ticket.ts';
import { type AnyReceipt, ENDINGS, RECEIPT_FORMAT } from './receipt.ts';

const WHOLE = 'must be a whole number, 0 or more';
const whole = v.pipe(v.number(WHOLE), v.safeInteger(WHOLE), v.minValue(0, WHOLE));
const digits = v.pipe(bigintSchema, v.transform(String));

const sharedFields = {
  format: v.literal(RECEIPT_FORMAT, `must be "${RECEIPT_FORMAT}"`),
  board: textSchema(parseBoard, 'must be a name such as "8-5"'),
  wager: digits,
  token: v.object({ symbol: v.string(), decimals: v.pipe(whole, v.maxValue(36, 'must be at most 36')) }),
  source: v.variant('kind', [
    v.object({ kind: v.literal('reel'), hash: wordSchema, round: whole, seed: v.optional(wordSchema) }),
    v.object({
      kind: v.literal('chain'),
      chainId: whole,
      game: v.string(),
      sessionId: digits,
      transaction: v.optional(wordSchema),
      vrf: v.optional(v.object({ valid: v.boolean(), checks: v.record(v.string(), v.boolean()) })),
    }),
  ]),
  mask: whole,
  payout: digits,
};

const menuSchema = v.object({
  ...sharedFields,
  version: v.literal(1),
  ticket: textSchema(parseTicket, 'must be a name such as "four-down"'),
  word: wordSchema,
  pathId: whole,
  won: v.boolean('must be true or false'),
});

const liveSchema = v.object({
  ...sharedFields,
  version: v.literal(2),
  touch: scoresSchema,
  avoid: scoresSchema,
  count: whole,
  draws: drawsSchema,
  played: whole,
  winning: whole,
  remaining: whole,
  ending: v.picklist(ENDINGS, `must be one of ${ENDINGS.join(', ')}`),
});

const receiptSchema = v.pipe(
  v.looseObject({}, 'must be an object'),
  v.variant('version', [menuSchema, liveSchema], 'only versions 1 and 2 can be read'),
);

/** Reads a receipt that came from outside. It checks the shape only. */
export function parseReceipt(input: unknown): AnyReceipt {
  return parseWith(receiptSchema, input, 'receipt');
}

export function betOf(receipt: AnyReceipt): AnyBet {
  const { board } = receipt;
  if (receipt.version === 1) return { board, ticket: receipt.ticket };
  return { board, touch: BigInt(receipt.touch), avoid: BigInt(receipt.avoid) };
}
