import * as v from 'valibot';
import type { Hex } from '../sdk/bytes.ts';
import { decodeGameData, decodeGameState, encodeGameData } from '../sdk/replay/codec.ts';
import type { Bet } from '../sdk/replay/paytable.ts';
import { bigintSchema, parseWith, wordSchema } from '../sdk/schema.ts';
import type { RefundedRound, SettledRound } from './host.ts';

/** A bet and its wager. */
export interface Stake {
  readonly bet: Bet;
  readonly wager: bigint;
}

export type Result = Omit<SettledRound, 'key'> | Omit<RefundedRound, 'key'>;

/** What one of the host's rows says about its round. */
export type Row = { readonly id: string; readonly sessionKey: string } & Reading;

type Reading =
  /** `optimistic` is not on chain yet. `incomplete` has ended, but its payout or state is still to come. */
  | { readonly kind: 'optimistic' | 'open' | 'incomplete'; readonly stake: Stake | null }
  | { readonly kind: 'finished'; readonly stake: Result; readonly word: Hex | null; readonly endedAt: number }
  | { readonly kind: 'malformed'; readonly stake: null; readonly message: string };

const PHASES = ['NONE', 'WAITING_RANDOMNESS', 'WAITING_PLAYER_ACTION', 'SETTLED', 'FORFEITED', 'CANCELLED'] as const;

const bytes = v.nullish(v.custom<Hex>((input) => typeof input === 'string', 'must be hex'));
// A bad word costs the round its receipt, not its result.
const word = v.fallback(v.nullish(wordSchema), null);

const rowSchema = v.object({
  phase: v.nullish(v.picklist([0, 1, 2, 3, 4, 5], 'must be 0 to 5')),
  phaseName: v.nullish(v.string()),
  isSettled: v.nullish(v.boolean()),
  wager: v.nullish(bigintSchema),
  stake: v.nullish(bigintSchema),
  payout: v.nullish(bigintSchema),
  lastEventTimestamp: v.fallback(v.number(), 0),
  raw: v.nullish(v.object({ gameData: bytes, gameState: bytes, randomness: word }), {}),
});

/** Never throws: a row that makes no sense is `malformed`. */
export function readRow(input: { sessionId: string; sessionKey: string }): Row {
  const names = { id: input.sessionId, sessionKey: input.sessionKey };
  try {
    return { ...names, ...interpret(input.sessionId, parseWith(rowSchema, input, 'row')) };
  } catch (error) {
    const message = `Round ${input.sessionId} cannot be shown. ${(error as Error).message}`;
    return { ...names, kind: 'malformed', stake: null, message };
  }
}

function interpret(id: string, row: v.InferOutput<typeof rowSchema>): Reading {
  const { gameData, gameState, randomness } = row.raw;
  const phase = typeof row.phase === 'number' ? PHASES[row.phase] : row.phaseName;
  const wager = row.wager ?? row.stake ?? null;
  const payout = row.payout ?? null;
  const bet = isFilled(gameData) ? decodeGameData(gameData) : null;
  const stake = bet && wager !== null ? { bet, wager } : null;
  const finished = { kind: 'finished', word: randomness ?? null, endedAt: row.lastEventTimestamp } as const;

  if (id.startsWith('pending:')) return { kind: 'optimistic', stake };
  if (phase === 'FORFEITED') throw new Error('The casino calls it forfeited, which a Replay round cannot be.');
  if (phase === 'CANCELLED' && stake && payout !== null) {
    return { ...finished, stake: { status: 'refunded', ...stake, payout } };
  }
  if (phase === 'SETTLED' && isFilled(gameState) && wager !== null && payout !== null) {
    const { board, ticket, pathId, mask, won } = decodeGameState(gameState);
    const settled = { bet: { board, ticket }, wager };
    if (stake && !isSameStake(stake, settled)) throw new Error('Its result is for another bet.');
    if (won !== payout > 0n) throw new Error('Its payout does not agree with its result.');
    return { ...finished, stake: { status: 'settled', ...settled, pathId, mask, won, payout } };
  }
  return { kind: row.isSettled || phase === 'SETTLED' || phase === 'CANCELLED' ? 'incomplete' : 'open', stake };
}

function isFilled(data: Hex | null | undefined): data is Hex {
  return Boolean(data) && data !== '0x';
}

export function isSameStake(a: Stake, b: Stake): boolean {
  return a.wager === b.wager && encodeGameData(a.bet) === encodeGameData(b.bet);
}
