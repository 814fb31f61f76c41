import { BOARDS, type Board } from './board.ts';
import { UnlistedTicketError, WagerOutOfRangeError } from './errors.ts';
import { countPaths } from './odds.ts';
import { TICKETS, type Ticket } from './ticket.ts';

/** What every ticket returns on average, in percent. */
export const RETURN_PERCENT = 97;

/** The casino stores every amount in a uint128. */
export const MAX_AMOUNT = 2n ** 128n - 1n;

/** A ticket on a board. */
export interface Bet {
  readonly board: Board;
  readonly ticket: Ticket;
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
export function listingOf({ board, ticket }: Bet): Listing {
  const listing = countBet(board, ticket);
  if (isListed(listing)) return listing;
  throw new UnlistedTicketError(
    `${ticket} is not sold on ${board}: it wins on ${listing.count} of ${listing.paths} paths, under 1%.`,
  );
}

/** The fair price less the house's 3%, as a fraction that is not reduced. */
export function priceOf(bet: Bet): Price {
  const { count, paths } = listingOf(bet);
  return { numerator: BigInt(RETURN_PERCENT * paths), denominator: BigInt(100 * count) };
}

/**
 * Two decimals, rounded half up from the exact fraction.
 * @example formatPrice(priceOf({ board: '8-5', ticket: 'three-down' })) // '16.01'
 */
export function formatPrice({ numerator, denominator }: Price): string {
  const hundredths = (200n * numerator + denominator) / (2n * denominator);
  return `${hundredths / 100n}.${String(hundredths % 100n).padStart(2, '0')}`;
}

/** The largest wager whose payout fits uint128. */
export function maxWagerOf(bet: Bet): bigint {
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
export function payoutOf(bet: Bet, wager: bigint): bigint {
  const payout = applyPrice(priceOf(bet), wager);
  if (wager >= 0n && payout <= MAX_AMOUNT) return payout;
  throw new WagerOutOfRangeError(
    `A wager of ${wager} is out of range: ${bet.ticket} on ${bet.board} takes 0 to ${maxWagerOf(bet)}.`,
  );
}
