import type { Token } from '../../../bridge/host.ts';
import { type AnyBet, formatPrice, isMenuBet, maxWagerOf, payoutOf, priceOf } from '../../../sdk/replay/paytable.ts';
import { describeBet } from '../../../sdk/replay/sentence.ts';
import { deficitNeeded, type Ticket } from '../../../sdk/replay/ticket.ts';
import { exactAmount, grouped, shortAmount } from '../game/amounts.ts';
import { breaksOf } from '../game/breaks.ts';
import { boardScore } from '../game/sides.ts';
import { transliterate } from '../render/text.ts';

export function sidesOf(homeWon: boolean) {
  return homeWon ? { winner: 'Home', loser: 'Away' } : { winner: 'Away', loser: 'Home' };
}

/** Only `struck-first` is about the loser, so it goes by that side's name. */
export function ticketName(ticket: Ticket, homeWon: boolean): string {
  if (ticket === 'struck-first') return `${sidesOf(homeWon).loser} first`;
  return ticket[0].toUpperCase() + ticket.slice(1).replace('-', ' ');
}

export function betName(bet: AnyBet, homeWon: boolean): string {
  return isMenuBet(bet) ? ticketName(bet.ticket, homeWon) : 'Your ticket';
}

/** When a drawn ticket wins, with the sides' names, and with scores in the scoreboard's order. */
export function sentenceOf(bet: AnyBet, homeWon: boolean): string {
  const { winner, loser } = sidesOf(homeWon);
  const plain = describeBet(bet)
    .replace(/ \(.*?\)/g, '')
    .replace(/^The/, 'the');
  return `Wins if ${boardScore(plain, homeWon).replaceAll('the winner', winner).replaceAll('the loser', loser)}`;
}

export function countText(count: number, paths: number): string {
  return `${grouped(count)} of ${grouped(paths)}`;
}

/** Where a live round on this ticket may stop: `points 3, 6 and 9`. */
export function breaksText(bet: AnyBet): string {
  const breaks = breaksOf(bet);
  return `point${breaks.length > 1 ? 's' : ''} ${breaks.join(', ').replace(/, (?=\d+$)/, ' and ')}`;
}

/** What must have happened for the ticket to win. */
export function claimOf(ticket: Ticket, homeWon: boolean): string {
  const { winner, loser } = sidesOf(homeWon);
  if (ticket === 'struck-first') return `${loser} scored first`;
  if (ticket === 'never-behind') return `${winner} never trailed`;
  return ticket === 'came-back' ? `${winner} ever trailed` : `${winner} was ever ${deficitNeeded(ticket)} down`;
}

export function priceText(bet: AnyBet): string {
  return `${formatPrice(priceOf(bet))}×`;
}

/** A host's record of a running round may name any wager, and that must not stop the board from being drawn. */
export function prizeOf(bet: AnyBet, wager: bigint): bigint {
  return payoutOf(bet, wager < maxWagerOf(bet) ? wager : maxWagerOf(bet));
}

/** The demo's chips are a word, and need a singular. A token's symbol does not. */
function unitOf(units: bigint, { symbol, decimals }: Token): string {
  return symbol === 'chips' && decimals === 0 && units === 1n ? 'chip' : symbol;
}

export function spokenAmount(units: bigint, token: Token): string {
  return `${exactAmount(units, token.decimals)} ${unitOf(units, token)}`;
}

/** An amount for a sentence in lamps: every digit unless there are very many. */
export function briefAmount(units: bigint, { decimals }: Token): string {
  const exact = exactAmount(units, decimals);
  return exact.length > 9 ? shortAmount(units, decimals) : exact;
}

export function briefNet(net: bigint, token: Token): string {
  return net < 0n ? `-${briefAmount(-net, token)}` : `+${briefAmount(net, token)}`;
}

/** An amount for the lamps, from every digit with the symbol down to four digits without it. */
export function amountWordings(units: bigint, token: Token): string[] {
  const [exact, short] = [exactAmount(units, token.decimals), shortAmount(units, token.decimals)];
  const unit = transliterate(unitOf(units, token));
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
