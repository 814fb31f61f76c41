export { type Beat, beatsOf } from './beats.ts';
export { BOARDS, type Board, parseBoard, pathCount } from './board.ts';
export { decodeGameData, decodeGameState, encodeGameData, encodeGameState } from './codec.ts';
export { type Draw, drawPath } from './draw.ts';
export * from './errors.ts';
export { rankPath, unrankPath } from './path.ts';
export {
  type Bet,
  formatPrice,
  type Listing,
  listingOf,
  maxWagerOf,
  PAYTABLE,
  type Price,
  payoutOf,
  priceOf,
} from './paytable.ts';
export { type Outcome, outcomeOf, type Settlement, settle } from './settle.ts';
export { parseTicket, TICKETS, type Ticket } from './ticket.ts';
