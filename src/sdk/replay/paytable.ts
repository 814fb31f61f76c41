import { assertType } from '../assert-type.ts';
import { MalformedInputError } from '../errors.ts';
import { BOARDS, type Board } from './board.ts';
import { assertOnBoard, type CustomBet, countWins } from './counting.ts';
import { TicketNotSoldError, UnlistedTicketError, WagerOutOfRangeError } from './errors.ts';
import { countPaths } from './odds.ts';
import { TICKETS, type Ticket } from './ticket.ts';

/** What every ticket returns on average, in percent. */
export const RETURN_PERCENT = 97;

/** The casino stores every amount in a uint128. */
export const MAX_AMOUNT = 2n ** 128n - 1n;

/** A menu ticket on a board. */
export interface Bet {
  readonly board: Board;
  readonly ticket: Ticket;
}

/** A ticket from the menu, or one that the player has drawn. */
export type AnyBet = Bet | CustomBet;

export function isMenuBet(bet: AnyBet): bet is Bet {
  assertType(bet, 'object', 'A bet');
  return 'ticket' in bet;
}

/** A bet that is on sale: it wins on `count` of `paths` equally likely paths. */
export interface Listing extends Bet {
  readonly count: number;
  readonly paths: number;
}

/** An exact multiple of the wager, stake included. */
export interface Price {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

function countBet(board: Board, ticket: Ticket): Listing {
  const { winning, remaining } = countPaths(board, ticket);
  return Object.freeze({ board, ticket, count: winning, paths: remaining });
}

function isListed({ count, paths }: Listing): boolean {
  return count * 100 >= paths;
}

/** The 25 bets that win on at least 1% of their board's paths, by board and then by ticket id. */
export const PAYTABLE: readonly Listing[] = Object.freeze(
  BOARDS.flatMap((board) => TICKETS.map((ticket) => countBet(board, ticket))).filter(isListed),
);

/** The listings of one board. */
export function menuOf(board: Board): Listing[] {
  return PAYTABLE.filter((listing) => listing.board === board);
}

/**
 * The counts behind a bet. Throws if the bet is not on sale.
 * @example listingOf({ board: '8-5', ticket: 'four-down' }) // count 13, paths 1287
 */
export function listingOf(bet: Bet): Listing {
  assertType(bet, 'object', 'A bet');
  const { board, ticket } = bet;
  const listing = countBet(board, ticket);
  if (isListed(listing)) return listing;
  throw new UnlistedTicketError(
    `${ticket} is not sold on ${board}: it wins on ${listing.count} of ${listing.paths} paths, under 1%.`,
  );
}

/** Why a custom ticket is not sold. */
export interface Unsold {
  /** It wins on no path, on under 1% of them, or on over 95%. */
  readonly reason: 'impossible' | 'too-rare' | 'too-likely';
  /** The reason in words, and which way to change the ticket. */
  readonly message: string;
}

/** A custom ticket is sold if it wins on 1% to 95% of its board's paths, so its price is above 1 and below 100. */
export function whyUnsold(count: number, paths: number): Unsold | null {
  const fewest = Math.ceil(paths / 100);
  const most = Math.floor((95 * paths) / 100);
  if (count >= fewest && count <= most) return null;
  const fact = `This ticket is not sold: it wins on ${count} of ${paths} paths`;
  if (count > most) {
    return { reason: 'too-likely', message: `${fact}, over 95%. Tighten it until it wins on ${most} or fewer.` };
  }
  const message = `${fact}, under 1%. Loosen it until it wins on ${fewest} or more.`;
  return { reason: count === 0 ? 'impossible' : 'too-rare', message };
}

/** The counts behind any bet. Throws if the bet is not on sale. */
export function oddsOf(bet: AnyBet): { count: number; paths: number } {
  if (isMenuBet(bet)) return listingOf(bet);
  assertOnBoard(bet);
  const { winning: count, remaining: paths } = countWins(bet);
  const unsold = whyUnsold(count, paths);
  if (unsold) throw new TicketNotSoldError(unsold.message, count, paths);
  return { count, paths };
}

/** The fair price less the house's 3%, as a fraction that is not reduced. Throws if the bet is not on sale. */
export function priceOf(bet: AnyBet): Price {
  const { count, paths } = oddsOf(bet);
  return priceFor(count, paths);
}

export function priceFor(count: number, paths: number): Price {
  return { numerator: BigInt(RETURN_PERCENT * paths), denominator: BigInt(100 * count) };
}

/**
 * Two decimals, rounded half up from the exact fraction.
 * @example formatPrice(priceOf({ board: '8-5', ticket: 'three-down' })) // '16.01'
 */
export function formatPrice(price: Price): string {
  assertType(price, 'object', 'A price');
  const { numerator, denominator } = price;
  assertType(numerator, 'bigint', "A price's numerator");
  assertType(denominator, 'bigint', "A price's denominator");
  if (denominator === 0n) throw new MalformedInputError("A price's denominator cannot be 0.");
  const hundredths = (200n * numerator + denominator) / (2n * denominator);
  return `${hundredths / 100n}.${String(hundredths % 100n).padStart(2, '0')}`;
}

/** The largest wager whose payout fits uint128. */
export function maxWagerOf(bet: AnyBet): bigint {
  const { numerator, denominator } = priceOf(bet);
  return ((MAX_AMOUNT + 1n) * denominator - 1n) / numerator;
}

/** The payout formula alone, without the casino's limit on amounts. */
export function applyPrice({ numerator, denominator }: Price, wager: bigint): bigint {
  return (wager * numerator) / denominator;
}

/**
 * What a win pays, stake included, rounded down to a base unit.
 * @example payoutOf({ board: '8-5', ticket: 'four-down' }, 20n) // 1920n
 */
export function payoutOf(bet: AnyBet, wager: bigint): bigint {
  assertType(wager, 'bigint', 'The wager');
  const payout = applyPrice(priceOf(bet), wager);
  if (wager >= 0n && payout <= MAX_AMOUNT) return payout;
  const name = isMenuBet(bet) ? bet.ticket : 'this ticket';
  throw new WagerOutOfRangeError(
    `A wager of ${wager} is out of range: ${name} on ${bet.board} takes 0 to ${maxWagerOf(bet)}.`,
  );
}
