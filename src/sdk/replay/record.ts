import * as v from 'valibot';
import { bigintSchema, parseWith, wordSchema } from '../schema.ts';
import { parseBoard } from './board.ts';
import { drawPath } from './draw.ts';
import { applyPrice, MAX_AMOUNT, maxWagerOf, priceOf } from './paytable.ts';
import { outcomeOf, type Settlement } from './settle.ts';
import { parseTicket } from './ticket.ts';

const recordSchema = v.object(
  {
    board: v.string('must be a name such as "8-5"'),
    ticket: v.string('must be a name such as "four-down"'),
    wager: v.pipe(bigintSchema, v.maxValue(MAX_AMOUNT, 'must fit uint128')),
    word: wordSchema,
  },
  'must be an object with board, ticket, wager and word',
);

/**
 * Works out a round that came from outside as `{ board, ticket, wager, word }`. No money moves here, so a wager
 * whose prize is too large for the facet gets its arithmetic and a warning, where `settle` would throw.
 */
export function settleRecord(record: unknown): Settlement & { warning?: string } {
  const { board, ticket, wager, word } = parseWith(recordSchema, record, 'record');
  const bet = { board: parseBoard(board), ticket: parseTicket(ticket) };
  const outcome = outcomeOf(bet, drawPath(bet.board, word).pathId);
  const settlement = { ...outcome, payout: outcome.won ? applyPrice(priceOf(bet), wager) : 0n };
  const most = maxWagerOf(bet);
  if (wager <= most) return settlement;
  return { ...settlement, warning: `The facet would refuse this wager: it takes at most ${most} on this ticket.` };
}
