import { MalformedInputError } from '../../../sdk/errors.ts';
import { parseBoard } from '../../../sdk/replay/board.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';
import { outcomeOf } from '../../../sdk/replay/settle.ts';
import { parseTicket } from '../../../sdk/replay/ticket.ts';
import { betOn } from './deal.ts';

/** A path to watch with no bet. */
export interface LinkedPath {
  readonly bet: Bet;
  readonly pathId: number;
  readonly homeWon: boolean;
}

export function makePathLink(page: string, { bet, pathId, homeWon }: LinkedPath): string {
  const fields = `board=${bet.board}&path=${pathId}&ticket=${bet.ticket}&winner=${homeWon ? 'home' : 'away'}`;
  return `${page.replace(/[?#].*/, '')}#${fields}`;
}

/** Null if the fragment is no path link. Only the board and the path are needed. */
export function parsePathLink(fragment: string): LinkedPath | null {
  const fields = new URLSearchParams(fragment.toLowerCase().replace(/^#/, ''));
  if (!fields.has('path') && !fields.has('board')) return null;
  const field = (name: string) => fields.get(name)?.slice(0, 16) ?? '';
  const board = parseBoard(field('board'));
  if (!/^\d+$/.test(field('path'))) throw new MalformedInputError('Its PATH ID must be a whole number.');
  const bet = field('ticket') ? { board, ticket: parseTicket(field('ticket')) } : betOn(board);
  return { bet, pathId: outcomeOf(bet, Number(field('path'))).pathId, homeWon: field('winner') !== 'away' };
}
