import { ANTE } from '../../sdk/poker/deal.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import type { HandView } from '../../sdk/poker/view.ts';
import type { TableView } from '../../sdk/table/view.ts';

/** A poker view on the seat's own turn, when there is always a hand. */
export type PokerTurn<View extends PokerView = PokerView> = View & { readonly hand: HandView };

/** A seat that has given its round up cannot move in it. */
export function isOwnTurn({ you, turn, seats }: TableView): boolean {
  return you !== null && turn?.seat === you.seat && !seats[you.seat]?.leaving;
}

export function canPayAnte({ you, play }: TableView<PokerView>): boolean {
  return (play.seats[you?.seat ?? -1]?.stack ?? 0) >= ANTE;
}
