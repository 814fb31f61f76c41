import { MalformedInputError } from '../errors.ts';
import { type Board, parseBoard } from './board.ts';
import { unrankPath } from './path.ts';
import { listingOf } from './paytable.ts';
import { parseTicket, type Ticket } from './ticket.ts';

/** What a link to a path says. It shows a game to watch, and records no bet. */
export interface PathFields {
  readonly board: Board;
  readonly pathId: number;
  readonly mask: number;
  readonly ticket: Ticket | null;
  readonly homeWon: boolean;
}

/** Null if the fragment is no path link. Only the board and the path are needed. */
export function parsePathFields(fragment: string): PathFields | null {
  const fields = new URLSearchParams(fragment.toLowerCase().replace(/^#/, ''));
  if (!fields.has('path') && !fields.has('board')) return null;
  const field = (name: string) => fields.get(name)?.slice(0, 16) ?? '';
  const board = parseBoard(field('board'));
  if (!/^\d+$/.test(field('path'))) throw new MalformedInputError('Its PATH ID must be a whole number.');
  const pathId = Number(field('path'));
  const ticket = field('ticket') ? listingOf({ board, ticket: parseTicket(field('ticket')) }).ticket : null;
  return { board, pathId, mask: unrankPath(board, pathId), ticket, homeWon: field('winner') !== 'away' };
}
