// Limits on what someone with no seat can make the service do. An `asker` is a network address, or else a table.

import { refuseIf, TableRefusalError } from '../../sdk/table/refusal.ts';
import { Allowance, MINUTE } from '../allowance.ts';
import type { Dealer } from './dealer/dealer-object.ts';
import { describeFault } from './dealer/order.ts';

/** Five friends behind one router, whose pages each claim again every three seconds, stay under this. */
const SEAT_REQUESTS_PER_MINUTE = 120;
const TOO_MANY = 'Your address has asked for too many seats this minute. Try again in a minute.';

/** All the tables of an isolate share its processor, so they share this count. */
const seatRequests = new Allowance(MINUTE);

/**
 * Counts an `invite` or a `claim`, which anyone may send and which each cost milliseconds of arithmetic.
 * @throws {TableRefusalError}
 */
export function countSeatRequest(asker: string): void {
  refuseIf('not-ready', !seatRequests.take(asker, SEAT_REQUESTS_PER_MINUTE, Date.now()) && TOO_MANY);
}

/**
 * Asks the dealer's node about a wallet on behalf of someone who has no seat. Each `asker` may do that only so often,
 * or one stranger could use up the node's rate limit for every table.
 * @throws {TableRefusalError}
 */
export async function askAboutWallet<Result>(
  dealer: Dealer,
  asker: string,
  read: () => Promise<Result>,
): Promise<Result> {
  const allowed = await dealer.object().mayLookUp(asker);
  refuseIf('not-ready', !allowed && TOO_MANY);
  try {
    return await read();
  } catch (error) {
    console.warn(`A table could not read a wallet: ${describeFault(error)}`);
    throw new TableRefusalError('not-ready', 'The dealer cannot reach the chain just now. Try again in a moment.');
  }
}
