import { MalformedInputError } from '../../../sdk/errors.ts';
import { formatBet, parseBet } from '../../../sdk/replay/bet-text.ts';
import { parsePathFields } from '../../../sdk/replay/path-link.ts';
import { type AnyBet, isMenuBet, oddsOf } from '../../../sdk/replay/paytable.ts';
import { betOn, namedBet } from './deal.ts';
import { readSharedRound, type SharedRound } from './shared-round.ts';

/** What a link names: a ticket to bet on, and perhaps a path with no bet, or somebody's round, to watch on it first. */
export interface Linked {
  readonly bet: AnyBet;
  readonly pathId?: number;
  readonly round?: SharedRound;
  readonly homeWon: boolean;
  /** Each link that the cabinet makes ends by naming the winner. One that does not was typed, or cut short. */
  readonly isWhole?: boolean;
}

/** Longer than the text of a ticket that marks every score twice. */
const LONGEST_TICKET = 800;

function linkTo(page: string, fields: string, homeWon: boolean): string {
  return `${page.replace(/[?#].*/, '')}#${fields}&winner=${homeWon ? 'home' : 'away'}`;
}

/** A link that replays a round, made from the link to its receipt. */
export function makeRoundLink(page: string, receiptLink: string, homeWon: boolean): string {
  return linkTo(page, `round=${receiptLink.split('#receipt=')[1]}`, homeWon);
}

/** In a link to a path, `ticket` can only be a menu ticket's name, so a drawn ticket goes in `marks`. */
export function makeLink(page: string, { bet, pathId, homeWon }: Linked): string {
  const onPath = isMenuBet(bet) ? `ticket=${bet.ticket}` : `marks=${formatBet(bet)}`;
  const fields = pathId === undefined ? `ticket=${formatBet(bet)}` : `board=${bet.board}&path=${pathId}&${onPath}`;
  return linkTo(page, fields, homeWon);
}

/** Null if the fragment names no ticket, path or round. */
export function parseLink(pasted: string): Linked | null {
  // A chat may escape a link, or take the punctuation after it for part of it.
  const fragment = pasted.replace(/%(3d|26)/gi, decodeURIComponent).replace(/[.,;:!?)\]]+$/, '');
  const fields = new URLSearchParams(fragment.toLowerCase().replace(/^#/, ''));
  const homeWon = !fields.get('winner')?.startsWith('away');
  const receipt = /[#&]round=([^&]*)/.exec(fragment)?.[1];
  if (receipt !== undefined) {
    const round = readSharedRound(receipt);
    return { bet: round.bet, round, homeWon };
  }
  const path = parsePathFields(fragment);
  const text = fields.get(path ? 'marks' : 'ticket');
  if (text === null) return path && { ...path, bet: betOn(path.board, path.ticket ?? undefined) };
  if (text.length > LONGEST_TICKET) throw new MalformedInputError('Its ticket is too long.');
  const bet = parseBet(text);
  // This throws for a ticket that is not sold. A drawn one with no path is let through, to be mended in the editor.
  if (path || isMenuBet(bet) || bet.prizes) oddsOf(bet);
  if (path && path.board !== bet.board) {
    throw new MalformedInputError(`Its ticket is for ${bet.board}, and its path for ${path.board}.`);
  }
  return { bet: namedBet(bet), pathId: path?.pathId, homeWon, isWhole: fields.has('winner') };
}
