export type { EscrowedPokerView } from '../protocol/escrow-view.ts';
export type { BlackjackView } from '../sdk/blackjack/table-game.ts';
export type { PokerView } from '../sdk/poker/table-view.ts';
export type { TableView } from '../sdk/table/view.ts';
export { type EscrowedTable, joinEscrowedTable } from './joined/escrowed.ts';
export { openTable, type TableLocation } from './joined/open.ts';
export { type BlackjackTable, joinTable, type PokerTable } from './joined/play.ts';
export type { PokerTurn } from './joined/poker.ts';
export type { JoinedTable } from './joined/table.ts';
