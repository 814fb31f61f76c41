import type { Token } from '../../../bridge/host.ts';
import { type AnyBet, type Bet, formatPrice, maxWagerOf, payoutOf, priceOf } from '../../../sdk/replay/paytable.ts';
import { deficitNeeded, type Ticket } from '../../../sdk/replay/ticket.ts';
import { exactAmount, shortAmount } from '../game/amounts.ts';
import { transliterate } from '../render/text.ts';

export function ticketName(ticket: Ticket): string {
  return ticket[0].toUpperCase() + ticket.slice(1).replace('-', ' ');
}

export function sidesOf(homeWon: boolean) {
  return homeWon ? { winner: 'Home', loser: 'Away' } : { winner: 'Away', loser: 'Home' };
}

/** A menu row's lamps. Only struck first is about the loser, so it names its side. */
export function ticketLabel(ticket: Ticket, homeWon: boolean): string[] {
  const name = ticketName(ticket).toUpperCase();
  const loser = sidesOf(homeWon).loser.toUpperCase();
  return ticket === 'struck-first' ? [`${loser} ${name}`, `${loser} FIRST`] : [name];
}

/** What must have happened for the ticket to win. */
export function claimOf(ticket: Ticket, homeWon: boolean): string {
  const { winner, loser } = sidesOf(homeWon);
  if (ticket === 'struck-first') return `${loser} scored first`;
  if (ticket === 'never-behind') return `${winner} never trailed`;
  return ticket === 'came-back' ? `${winner} ever trailed` : `${winner} was ever ${deficitNeeded(ticket)} down`;
}

export function priceText(bet: Bet): string {
  return `${formatPrice(priceOf(bet))}×`;
}

/** A host's record of a running round may name any wager, and that must not stop the board from being drawn. */
export function prizeOf(bet: AnyBet, wager: bigint): bigint {
  return payoutOf(bet, wager < maxWagerOf(bet) ? wager : maxWagerOf(bet));
}

export function spokenAmount(units: bigint, { decimals, symbol }: Token): string {
  return `${exactAmount(units, decimals)} ${symbol}`;
}

/** An amount for the lamps, from every digit with the symbol down to four digits without it. */
export function amountWordings(units: bigint, { decimals, symbol }: Token): string[] {
  const [exact, short, unit] = [exactAmount(units, decimals), shortAmount(units, decimals), transliterate(symbol)];
  return [`${exact} ${unit}`, exact, `${short} ${unit}`, short];
}

export function netWordings(net: bigint, { decimals }: Token): string[] {
  const [sign, size] = net < 0n ? ['-', -net] : ['+', net];
  return [sign + exactAmount(size, decimals), sign + shortAmount(size, decimals)];
}

/** Each wording of an amount behind a label, and last of all the shortest with no label. */
export function labelled(label: string, units: bigint, token: Token): string[] {
  const wordings = amountWordings(units, token);
  return [...wordings.map((amount) => `${label} ${amount}`), ...wordings.slice(-1)];
}
