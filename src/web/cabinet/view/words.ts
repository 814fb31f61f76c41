import type { Token } from '../../../bridge/host.ts';
import { POINTS } from '../../../sdk/replay/board.ts';
import { toCustomBet } from '../../../sdk/replay/marks.ts';
import {
  type AnyBet,
  formatPrice,
  isMenuBet,
  maxWagerOf,
  type Price,
  payoutOf,
  priceOf,
} from '../../../sdk/replay/paytable.ts';
import { cellsOf, scoreAt } from '../../../sdk/replay/scores.ts';
import { describeBet } from '../../../sdk/replay/sentence.ts';
import { deficitNeeded, type Ticket } from '../../../sdk/replay/ticket.ts';
import { exactAmount, grouped, shortAmount } from '../game/amounts.ts';
import { nextStop } from '../game/breaks.ts';
import { isLadder, presetOf } from '../game/ladders.ts';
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

const LADDER_NAMES = { line: 'Your line', ties: 'Ties', behind: 'Time behind', marks: 'Your ladder' };

export function betName(bet: AnyBet, homeWon: boolean): string {
  if (isLadder(bet)) return LADDER_NAMES[presetOf(bet) ?? 'marks'];
  return isMenuBet(bet) ? ticketName(bet.ticket, homeWon) : 'Your ticket';
}

/** The name of a ticket that is shown to somebody who did not draw it. */
export function publicName(bet: AnyBet, homeWon: boolean): string {
  return betName(bet, homeWon).replace('Your', 'Drawn');
}

/** When a drawn ticket wins, or what a ladder's hits are, with the sides' names and scores in the scoreboard's order. */
export function sentenceOf(bet: AnyBet, homeWon: boolean): string {
  const { winner, loser } = sidesOf(homeWon);
  const plain = describeBet(bet)
    .replace(/ \(.*?\)/g, '')
    .replace(/the line [WL]+/, () => `the line through ${cellsOf(toCustomBet(bet).touch).map(scoreAt).join(', ')}`);
  const sentence = isLadder(bet) ? plain : `Wins if ${plain.replace(/^The/, 'the')}`;
  return boardScore(sentence, homeWon).replaceAll('the winner', winner).replaceAll('the loser', loser);
}

export function hitsText(hits: number): string {
  return `${hits} ${hits === 1 ? 'hit' : 'hits'}`;
}

/** The score of a ticket's board as the scoreboard shows it. */
export function boardText({ board }: AnyBet, homeWon: boolean): string {
  return boardScore(board, homeWon);
}

export function countText(count: number, paths: number): string {
  return `${grouped(count)} of ${grouped(paths)}`;
}

/** Whether and when a live round on this ticket stops. */
export function breaksText(bet: AnyBet): string {
  const first = nextStop(bet);
  if (first === POINTS) return 'This ticket has no break: it is never in profit until it is decided.';
  return `From point ${first} on, you may cash out while the ticket is in profit, at up to three breaks.`;
}

/** What must have happened for the ticket to win. */
export function claimOf(ticket: Ticket, homeWon: boolean): string {
  const { winner, loser } = sidesOf(homeWon);
  if (ticket === 'struck-first') return `${loser} scored first`;
  if (ticket === 'never-behind') return `${winner} never trailed`;
  return ticket === 'came-back' ? `${winner} ever trailed` : `${winner} was ever ${deficitNeeded(ticket)} down`;
}

/** A price that is a hair below 1 is not rounded up, since it does not give the stake back. */
export function timesText(price: Price): string {
  const text = formatPrice(price);
  return `${text === '1.00' && price.numerator < price.denominator ? '0.99' : text}×`;
}

export function priceText(bet: AnyBet): string {
  return timesText(priceOf(bet));
}

/** A host's record of a running round may name any wager, and that must not stop the board from being drawn. */
export function prizeOf(bet: AnyBet, wager: bigint): bigint {
  return payoutOf(bet, wager < maxWagerOf(bet) ? wager : maxWagerOf(bet));
}

/** A ladder's prize is only its top one. */
export function paysText(bet: AnyBet): string {
  return isLadder(bet) ? 'pays up to' : 'pays';
}

/** A payout of whole chips before it was rounded down, as in `34.92`, or null if it lost less than a hundredth. */
export function unrounded(payoutOn: (wager: bigint) => bigint, wager: bigint, { decimals }: Token): string | null {
  const hundredths = decimals === 0 ? payoutOn(100n * wager) : 0n;
  return hundredths % 100n === 0n ? null : exactAmount(hundredths, 2);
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

/** A payout in a token with 18 decimals has them all, and nobody reads that far. */
const LONGEST_AMOUNT = 12;

/** An amount for the lamps, from every digit with the symbol down to four digits without it. */
export function amountWordings(units: bigint, token: Token): string[] {
  const [digits, short] = [exactAmount(units, token.decimals), shortAmount(units, token.decimals)];
  const exact = digits.length > LONGEST_AMOUNT ? short : digits;
  const unit = transliterate(unitOf(units, token));
  return [`${exact} ${unit}`, exact, `${short} ${unit}`, short];
}

export function netWordings(net: bigint, token: Token): string[] {
  const [sign, size] = net < 0n ? ['-', -net] : ['+', net];
  const [, exact, , short] = amountWordings(size, token);
  return [sign + exact, sign + short];
}

/** Each wording of an amount behind a label, and last of all the shortest with no label. */
export function labelled(label: string, units: bigint, token: Token): string[] {
  const wordings = amountWordings(units, token);
  return [...wordings.map((amount) => `${label} ${amount}`), ...wordings.slice(-1)];
}
