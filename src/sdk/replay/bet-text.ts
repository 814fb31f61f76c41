import { assertType } from '../assert-type.ts';
import { MalformedInputError } from '../errors.ts';
import { parseBoard } from './board.ts';
import { customBet, marksOf } from './marks.ts';
import { type AnyBet, isMenuBet } from './paytable.ts';
import type { Score } from './scores.ts';
import { parseTicket } from './ticket.ts';

/**
 * A short text for a ticket, which needs no escaping in a link. Dots part the board from a menu ticket's name, or from
 * marks: `r` and the lead to reach, and `t` (through), `n` (never) or `a` (any of) and a score.
 * @example formatBet(customBet({ board: '8-5', reach: -2, through: ['5-5'] })) // '8-5.r-2.t5-5'
 */
export function formatBet(bet: AnyBet): string {
  const { board, reach, through, never, anyOf = [] } = marksOf(bet);
  if (isMenuBet(bet)) return `${board}.${bet.ticket}`;
  return [
    board,
    ...(reach === undefined ? [] : [`r${reach}`]),
    ...anyOf.map((score) => `a${score}`),
    ...through.map((score) => `t${score}`),
    ...never.map((score) => `n${score}`),
  ].join('.');
}

/**
 * The inverse of `formatBet`, in any letter case. The ticket may be one that is not sold.
 * @example parseBet('8-5.four-down') // { board: '8-5', ticket: 'four-down' }
 */
export function parseBet(text: string): AnyBet {
  assertType(text, 'string', "A ticket's text");
  // A link at the end of a sentence is often copied with its full stop.
  const [name, ...parts] = text.trim().toLowerCase().replace(/\.$/, '').split('.');
  const board = parseBoard(name);
  if (parts.length === 1 && /^[a-z]{2}/.test(parts[0])) return { board, ticket: parseTicket(parts[0]) };
  const unknown = parts.find((part) => !/^(r-?\d+|[tna]\d.*)$/.test(part));
  if (unknown !== undefined) {
    throw new MalformedInputError(`"${unknown}" is not a mark. Marks look like r-2, t5-5, n4-4 and a3-1.`);
  }
  const after = (letter: string) => parts.filter((part) => part[0] === letter).map((part) => part.slice(1));
  const leads = after('r').map(Number);
  if (leads.length > 1) throw new MalformedInputError('A ticket can name only one lead to reach.');
  const [through, never, anyOf] = ['t', 'n', 'a'].map((letter) => after(letter) as Score[]);
  return customBet({ board, reach: leads[0], through, never, anyOf });
}
