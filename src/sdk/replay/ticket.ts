import { assertType } from '../assert-type.ts';
import { UnlistedTicketError } from './errors.ts';

/** The claims about a path. A ticket's index here is its id on chain. */
export const TICKETS = ['struck-first', 'never-behind', 'came-back', 'two-down', 'three-down', 'four-down'] as const;

/** The name of a menu ticket. */
export type Ticket = (typeof TICKETS)[number];

export function ticketId(ticket: Ticket): number {
  const id = TICKETS.indexOf(ticket);
  if (id < 0) throw new UnlistedTicketError(`"${ticket}" is not a ticket. The tickets are ${TICKETS.join(', ')}.`);
  return id;
}

/** Reads a ticket's name in any letter case, with any dash, underscore or space between its words. */
export function parseTicket(text: string): Ticket {
  assertType(text, 'string', 'A ticket');
  const name = text
    .trim()
    .toLowerCase()
    .replace(/[\s_\u2010-\u2015-]+/g, '-');
  return TICKETS[ticketId(name as Ticket)];
}

/** How far behind the winner must fall: 1 to 4, or 0 for the two tickets that ask for no deficit. */
export function deficitNeeded(ticket: Ticket): number {
  return Math.max(0, ticketId(ticket) - 1);
}
