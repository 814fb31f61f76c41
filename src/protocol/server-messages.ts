// How a client reads what a table sends. Fields that a later service adds are dropped, and are no error.

import * as v from 'valibot';
import { countSchema as count, parseJson, parseWith, wordSchema } from '../sdk/schema.ts';
import type { RefusalCode } from '../sdk/table/refusal.ts';
import type { CashOut } from '../sdk/table/state.ts';
import { type EscrowReply, signatureSchema } from './escrow-messages.ts';
import type { ErrorCode, ServerMessage } from './messages.ts';

/** The parts of a table's messages that differ from game to game. */
export interface GameSchemas<View = unknown, Entry = unknown> {
  readonly game: string;
  /** Reads a view's `play`. */
  readonly view: v.GenericSchema<unknown, View>;
  readonly entry: v.GenericSchema<unknown, Entry>;
}

/** One of the codes in `Known`, or another that a later service has added. */
export function codeSchema<Known extends string>() {
  return v.custom<Known>((code) => typeof code === 'string', 'must be a string');
}

const time = v.nullable(v.number());

const seatViewSchema = v.object({
  name: v.string(),
  sitting: count,
  paidIn: count,
  connected: v.boolean(),
  inRound: v.boolean(),
  away: v.boolean(),
  sittingOut: v.boolean(),
  leaving: v.boolean(),
  leavesAt: time,
  contributed: v.boolean(),
});

const tableViewSchema = v.object({
  game: v.string(),
  status: v.picklist(['open', 'closing', 'closed']),
  at: count,
  round: count,
  logged: count,
  seats: v.array(v.nullable(seatViewSchema)),
  host: v.nullable(count),
  you: v.nullable(v.object({ seat: count, cashOut: count })),
  turn: v.nullable(v.object({ seat: count, startedAt: v.number(), endsAt: time })),
  dealsAt: time,
  nextSaltHash: v.nullable(wordSchema),
  deck: v.nullable(v.object({ saltHash: wordSchema, deckHash: wordSchema })),
  play: v.unknown(),
});

const reason = codeSchema<CashOut['reason']>();
const cashOutSchema = v.object({ id: v.string(), amount: count, paidIn: count, reason, collected: v.boolean() });
const invitationSchema = v.object({ seat: count, deadline: count, signature: signatureSchema });
const answer = { type: v.literal('answer'), id: v.string() };

const serverMessageSchema = v.variant('type', [
  v.object({ type: v.literal('view'), now: v.number(), view: tableViewSchema }),
  v.object({ ...answer, ok: v.literal(true) }),
  v.object({ ...answer, ok: v.literal(false), code: codeSchema<RefusalCode>(), message: v.string() }),
  v.object({ type: v.literal('entry'), index: count, entry: v.unknown() }),
  v.object({ type: v.literal('cash-out'), cashOut: cashOutSchema }),
  v.object({
    type: v.literal('error'),
    code: codeSchema<ErrorCode>(),
    message: v.string(),
    id: v.optional(v.string()),
  }),
  v.object({ type: v.literal('invitation'), id: v.string(), invitation: invitationSchema }),
  v.object({ type: v.literal('challenge'), challenge: wordSchema }),
]);

const TYPES: readonly string[] = serverMessageSchema.options.map(({ entries }) => entries.type.literal);
const typedSchema = v.looseObject({ type: v.string() });

/** Returns `null` for a type of message that a later service has added. `GameSchemas` read the game's own parts. */
export function parseServerMessage(text: string): ServerMessage | EscrowReply | null {
  const message = parseWith(typedSchema, parseJson(text, 'message'), 'message from the table');
  return TYPES.includes(message.type) ? parseWith(serverMessageSchema, message, 'message from the table') : null;
}
