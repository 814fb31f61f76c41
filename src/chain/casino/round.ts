import type { Hash, Hex } from 'viem';
import { POINTS } from '../../sdk/replay/board.ts';
import { decodeGameState } from '../../sdk/replay/codec.ts';
import type { LiveRound } from '../../sdk/replay/live.ts';
import { decodeLiveGameData, decodeLiveGameState, isLiveGameData } from '../../sdk/replay/live-codec.ts';
import type { RecordedRound } from '../../sdk/replay/receipt/on-chain.ts';
import { type AnyReceipt, makeLiveReceipt, makeReceipt } from '../../sdk/replay/receipt/receipt.ts';
import type { CasinoGame } from './client.ts';

/** A bet that the casino has taken. It is plain JSON, so a program can store it and resume with `waitForRound`. */
export interface PlacedRound {
  readonly at: CasinoGame;
  readonly chainId: number;
  readonly sessionId: string;
  /** The transaction that opened the round, and its block. */
  readonly transaction: Hash;
  readonly block: number;
  /** The casino's count of the round's steps so far. A node that knows of fewer is behind, and is waited for. */
  readonly step: number;
}

/** A live round that waits for `playOn` or `cashOut`. After about a day, anyone can forfeit it at 90% of its value. */
export interface RoundAtBreak extends PlacedRound {
  readonly status: 'break';
  /** The points so far, the ticket's chances, and the `value` that a cash-out pays. */
  readonly state: LiveRound;
  /** The casino's own record of this break. It refuses an action that answers an earlier one. */
  readonly session: Hex;
}

/** A round that was played out, cashed out or forfeited. */
export interface FinishedRound extends PlacedRound {
  readonly status: 'finished';
  /** In base units, stake included. It is 0 on a loss. */
  readonly payout: bigint;
  /** Plain JSON: version 1 for a menu ticket with no break, and version 2 for any other. */
  readonly receipt: AnyReceipt;
}

/** A round whose word never came. The stake was returned, and there is no receipt. */
export interface RefundedRound extends PlacedRound {
  readonly status: 'refunded';
  readonly payout: bigint;
}

/** A round that no longer waits for a word. Its `status` tells which kind it is. */
export type Round = RoundAtBreak | FinishedRound | RefundedRound;

export function liveStateOf({ gameData, wager }: Pick<RecordedRound, 'gameData' | 'wager'>, gameState: Hex): LiveRound {
  return decodeLiveGameState(gameState, decodeLiveGameData(gameData).bet, wager);
}

/** Writes down what the chain says of a finished round. */
export function receiptOf({ chainId, transaction }: PlacedRound, round: RecordedRound): AnyReceipt {
  const { game, sessionId, wager, payout, gameState } = round;
  const token = { symbol: round.token.symbol, decimals: round.token.decimals };
  const paid = { wager, payout, token, source: { kind: 'chain', chainId, game, sessionId, transaction } } as const;
  if (!isLiveGameData(round.gameData)) {
    const outcome = decodeGameState(gameState);
    return makeReceipt({ ...outcome, ...paid, bet: outcome, word: round.draws[0].word });
  }
  const state = liveStateOf(round, gameState);
  const draws = round.draws.map(({ word, gameState }) => ({ word, until: liveStateOf(round, gameState).until }));
  const settled = state.played === POINTS ? 'played-out' : 'cashed-out';
  return makeLiveReceipt({ ...state, ...paid, draws, ending: round.status === 'forfeited' ? 'forfeited' : settled });
}
