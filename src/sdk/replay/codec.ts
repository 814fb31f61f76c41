import { assertType } from '../assert-type.ts';
import type { Hex } from '../bytes.ts';
import { loserPoints, pathCount } from './board.ts';
import { MalformedGameDataError, MalformedGameStateError, UnlistedTicketError } from './errors.ts';
import { type Bet, listingOf, PAYTABLE } from './paytable.ts';
import { type Outcome, outcomeOf } from './settle.ts';
import { ticketId } from './ticket.ts';
import { decodeWords, encodeWords } from './words.ts';

function findBet(points: number, id: number): Bet | undefined {
  const listing = PAYTABLE.find(({ board, ticket }) => loserPoints(board) === points && ticketId(ticket) === id);
  return listing && { board: listing.board, ticket: listing.ticket };
}

/** `abi.encode(uint8 loserPoints, uint8 ticket)`, which opens a round. */
export function encodeGameData(bet: Bet): Hex {
  const { board, ticket } = listingOf(bet);
  return encodeWords(loserPoints(board), ticketId(ticket));
}

/** The inverse of `encodeGameData`. It refuses what the facet refuses. */
export function decodeGameData(gameData: Hex): Bet {
  const values = decodeWords(gameData, 2)?.map(Number);
  if (!values) throw new MalformedGameDataError('gameData must be exactly 64 bytes of hex.');
  const [points, id] = values;
  if (points > 0xff || id > 0xff) throw new MalformedGameDataError('gameData has bits set above its two uint8 values.');
  const bet = findBet(points, id);
  if (!bet) throw new UnlistedTicketError(`Ticket ${id} is not sold on a board where the loser has ${points} points.`);
  return bet;
}

/** The `gameState` that the facet stores for a settled round. */
export function encodeGameState(outcome: Outcome): Hex {
  assertType(outcome, 'object', 'The outcome');
  const { board, ticket, pathId, mask, maxDeficit, struckFirst, won } = outcome;
  return encodeWords(loserPoints(board), ticketId(ticket), pathId, mask, maxDeficit, struckFirst, won);
}

/** The inverse of `encodeGameState`. It refuses a state whose fields contradict each other. */
export function decodeGameState(gameState: Hex): Outcome {
  const values = decodeWords(gameState, 7)?.map(Number);
  if (!values) throw new MalformedGameStateError('gameState must be exactly 224 bytes of hex.');
  const [points, id, pathId] = values;
  const bet = findBet(points, id);
  if (!bet) throw new MalformedGameStateError('gameState names a ticket that is not sold.');
  if (pathId >= pathCount(bet.board)) throw new MalformedGameStateError(`gameState names no path of ${bet.board}.`);
  const outcome = outcomeOf(bet, pathId);
  if (encodeGameState(outcome) !== gameState.toLowerCase()) {
    throw new MalformedGameStateError(`gameState does not agree with path ${pathId} of ${bet.board}.`);
  }
  return outcome;
}
