import * as v from 'valibot';
import type { Hex } from '../bytes.ts';
import { countSchema, parseWith, wordSchema } from '../schema.ts';
import { deploymentSchema } from './escrow.ts';

export const DROPPED_MOVE_FORMAT = 'replay-casino/dropped-move';

function hexSchema(pattern: RegExp, expected: string) {
  return v.pipe(
    v.string(expected),
    v.regex(pattern, expected),
    v.transform((text) => text.toLowerCase() as Hex),
  );
}

const droppedMoveSchema = v.object({
  format: v.literal(DROPPED_MOVE_FORMAT),
  version: v.literal(1, 'must be 1, the only version that this release reads'),
  ...v.pick(deploymentSchema, ['chainId', 'escrow']).entries,
  table: wordSchema,
  hand: v.pipe(countSchema, v.maxValue(2 ** 32 - 1)),
  /** The salt's hash and the random word name the deal, since a re-org can deal one hand number twice. */
  saltHash: wordSchema,
  word: wordSchema,
  /** The hand's actions as the contract reads them, up to the move that the dealer acknowledged. */
  actions: hexSchema(/^0x([0-9a-f]{2}){1,200}$/i, 'must be 0x and two hex digits for each of 1 to 200 actions'),
  signature: hexSchema(/^0x[0-9a-f]{130}$/i, 'must be 0x and 130 hex digits'),
  /** The hash of the transaction that settled the hand. */
  settlement: wordSchema,
});

/** A player's evidence that the dealer of an escrowed table accepted a move, and then settled the hand without it. */
export type DroppedMove = v.InferOutput<typeof droppedMoveSchema>;

export function parseDroppedMove(document: unknown): DroppedMove {
  return parseWith(droppedMoveSchema, document, 'evidence of a dropped move');
}
