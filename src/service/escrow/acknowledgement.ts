import type { LocalAccount } from 'viem';
import { encodeActions } from '../../chain/escrow/actions.ts';
import { acknowledgementMessage } from '../../chain/escrow/messages.ts';
import { actionsOf } from '../../chain/escrow/moves.ts';
import { handOf } from '../../sdk/poker/table-state.ts';
import { seatOf } from '../../sdk/table/state.ts';
import type { EscrowedTable } from './state.ts';

/**
 * The dealer's signature on the hand up to the last move of the seat that `key` holds, or `null` if it has made none.
 * It is made from the stored table alone, so the dealer never promises a move that it could still lose.
 */
export async function acknowledgementFor(table: EscrowedTable, key: string | null, dealer: LocalAccount) {
  const { at, hand, chain } = table.play.escrow;
  const seat = seatOf(table, key);
  const word = chain?.hand?.word;
  if (seat === null || !hand?.signedUpTo[seat] || !word) return null;
  const running = handOf(table.play);
  const actions = (running ? actionsOf(running) : hand.actions).slice(0, hand.signedUpTo[seat]);
  const message = acknowledgementMessage(at, { hand: hand.number, saltHash: hand.saltHash, word, actions });
  const signature = await dealer.signTypedData(message);
  return { type: 'acknowledgement', hand: hand.number, actions: encodeActions(actions), signature } as const;
}
