import * as v from 'valibot';
import { countSchema } from '../sdk/bank/receipt.ts';
import { parseWith } from '../sdk/schema.ts';
import { parseJson, type ServerMessage } from './messages.ts';

// Strict about all that moves the bank. The rest of a view is only drawn, and an entry has its own verifier.
const schema = v.variant('type', [
  v.object({
    type: v.literal('view'),
    now: v.number(),
    view: v.looseObject({
      game: v.string(),
      logged: countSchema,
      seats: v.array(v.unknown()),
      you: v.nullable(v.object({ seat: countSchema, cashOut: countSchema })),
    }),
  }),
  v.looseObject({ type: v.literal('answer'), id: v.string(), ok: v.boolean() }),
  v.object({ type: v.literal('entry'), index: countSchema, entry: v.looseObject({}) }),
  v.object({
    type: v.literal('cash-out'),
    cashOut: v.looseObject({ id: v.string(), amount: countSchema, collected: v.boolean() }),
  }),
  v.looseObject({ type: v.literal('error'), code: v.string(), message: v.string() }),
]);

export function parseServerMessage<View, Entry>(text: string): ServerMessage<View, Entry> {
  return parseWith(schema, parseJson(text, 'message'), 'message from the table') as ServerMessage<View, Entry>;
}
