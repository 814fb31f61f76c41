import { assertType } from '../assert-type.ts';
import type { Hex } from '../bytes.ts';
import { BOARDS, loserPoints, POINTS } from './board.ts';
import { type CustomBet, isOnBoard } from './counting.ts';
import { MalformedActionError, MalformedGameDataError, MalformedGameStateError, UnknownBoardError } from './errors.ts';
import { assertUntil, isOpen, type LiveAction, type LiveRound, roundAt, startRound, untilOf } from './live.ts';
import type { AnyBet } from './paytable.ts';
import { decodeWords, encodeWords } from './words.ts';

/** Tells a custom ticket's `gameData` from a menu ticket's by its length, as the facet does. */
export function isLiveGameData(gameData: Hex): boolean {
  return decodeWords(gameData, 4) !== undefined;
}

/**
 * `abi.encode(uint8 loserPoints, uint128 touch, uint128 avoid, uint8 until)`, which opens a live round.
 * @param until The point after which the game first stops. 13, the default, means no break.
 * @example encodeLiveGameData(customBet({ board: '8-5', through: ['3-3'] }), 4) // 128 bytes
 */
export function encodeLiveGameData(bet: AnyBet, until: number = POINTS): Hex {
  const { board, touch, avoid } = startRound(bet, 0n, until).bet;
  return encodeWords(loserPoints(board), touch, avoid, until);
}

/**
 * The inverse of `encodeLiveGameData`. It refuses what the facet refuses.
 * @example const { bet, until } = decodeLiveGameData(session.gameData);
 */
export function decodeLiveGameData(gameData: Hex): { bet: CustomBet; until: number } {
  const values = decodeWords(gameData, 4);
  if (!values) throw new MalformedGameDataError("A live round's gameData must be exactly 128 bytes of hex.");
  const [points, touch, avoid, firstBreak] = values;
  const board = BOARDS.find((name) => loserPoints(name) === Number(points));
  if (!board) throw new UnknownBoardError(`There is no board on which the loser has ${points} points.`);
  const { bet, until } = startRound({ board, touch, avoid }, 0n, Number(firstBreak));
  return { bet, until };
}

/**
 * The `gameState` that the facet stores for a live round. A cash-out leaves it as it was at the break.
 * @example encodeLiveGameState(startRound(bet, 20n, 4)) // what onSessionStart returns
 */
export function encodeLiveGameState(round: LiveRound): Hex {
  assertType(round, 'object', 'The round');
  return encodeWords(round.played, round.mask, round.until, round.winning, round.remaining, round.count);
}

/**
 * The round that a `gameState` describes. It refuses a state that no round on this bet could reach. The bytes do not
 * record a cash-out, so a round that the casino has settled at a break is read as still being at that break.
 * @example decodeLiveGameState(session.gameState, decodeLiveGameData(session.gameData).bet, session.wager).value
 */
export function decodeLiveGameState(gameState: Hex, bet: AnyBet, wager: bigint): LiveRound {
  const start = startRound(bet, wager);
  const values = decodeWords(gameState, 6)?.map(Number);
  if (!values) throw new MalformedGameStateError("A live round's gameState must be exactly 192 bytes of hex.");
  const [played, mask, until] = values;
  const inRange = until > 0 && until <= POINTS && played <= until;
  if (!inRange || !isOnBoard(start.bet.board, { played, mask })) {
    throw new MalformedGameStateError(`gameState does not hold the start of a game that ends ${start.bet.board}.`);
  }
  const round = roundAt(start.bet, wager, { played, mask }, until);
  if (encodeLiveGameState(round) !== gameState.toLowerCase() || !(isOpen(round) || played === POINTS)) {
    throw new MalformedGameStateError('gameState does not agree with the ticket and the points played.');
  }
  return round;
}

/**
 * `abi.encode(uint8 until)`, with 0 for a cash-out.
 * @example encodeActionData({ kind: 'play', until: 8 })
 */
export function encodeActionData(action: LiveAction): Hex {
  return encodeWords(untilOf(action, 0));
}

/**
 * The inverse of `encodeActionData`. Whether a round can take the action is for `act` to say.
 * @example decodeActionData(`0x${'0'.repeat(64)}`) // { kind: 'cash-out' }
 */
export function decodeActionData(actionData: Hex): LiveAction {
  const values = decodeWords(actionData, 1);
  if (!values) throw new MalformedActionError('actionData must be exactly 32 bytes of hex.');
  const until = Number(values[0]);
  if (until === 0) return { kind: 'cash-out' };
  assertUntil(until, 0);
  return { kind: 'play', until };
}
