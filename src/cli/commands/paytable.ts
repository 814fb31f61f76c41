import { Command } from 'commander';
import { formatPrice, PAYTABLE, priceOf, RETURN_PERCENT } from '../../sdk/replay/paytable.ts';
import { ticketId } from '../../sdk/replay/ticket.ts';
import { formatTable, toJson } from '../output.ts';

function printPaytable({ json }: { json?: boolean }): void {
  const tickets = PAYTABLE.map((listing) => {
    const exactPrice = priceOf(listing);
    return { ...listing, id: ticketId(listing.ticket), price: formatPrice(exactPrice), exactPrice };
  });
  if (json) {
    console.log(toJson(tickets));
    return;
  }
  const rows = tickets.map(({ board, ticket, count, paths, price }) => [board, ticket, count, paths, `${price}x`]);
  console.log(formatTable([['Board', 'Ticket', 'Wins', 'Paths', 'Price'], ...rows], 2));
  console.log(`\n${tickets.length} tickets. Each returns ${RETURN_PERCENT}%, before a payout is rounded down.`);
}

export default new Command('paytable')
  .description("print Replay's tickets with their counts and prices")
  .option('--json', 'print JSON')
  .action(printPaytable);
