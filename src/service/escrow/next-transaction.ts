import { type Deal, dealerCalls, playerCalls } from '../../chain/escrow/calls.ts';
import { ANTE } from '../../sdk/poker/deal.ts';
import { riemannOf } from '../../sdk/poker/table-view.ts';
import { seated } from '../../sdk/table/state.ts';
import type { Order } from './dealer/order.ts';
import { needsSignIn } from './game.ts';
import { type EscrowedTable, nextHandOf } from './state.ts';

/** The one transaction that a table needs next. The call is built only when it is to be sent. */
export interface NextTransaction {
  readonly kind: 'open' | 'void' | 'settle' | 'close' | 'unseat' | 'riemann' | 'deal';
  order(): Pick<Order, 'call' | 'charge' | 'fallback'>;
}

/** This depends on the stored table alone, so after a fault the same transaction comes up again. `time` is in seconds. */
export function nextTransaction(table: EscrowedTable, time: number): NextTransaction | null {
  const { at, chain, hand, lost, riemannChange } = table.play.escrow;
  const calls = dealerCalls(at);
  if (lost || chain?.phase === 'closed') return null;
  if (!chain || chain.phase === 'unopened')
    return { kind: 'open', order: () => ({ call: calls.open(), charge: 'setup' }) };

  const leaver = chain.players.find((_, seat) => table.seats[seat]?.leaving);
  const deal = table.status === 'open' && !leaver && !riemannChange ? nextDeal(table) : null;
  if (hand) {
    if (time >= hand.deadline) return { kind: 'void', order: () => ({ call: playerCalls(at).voidHand(hand.number) }) };
    if (hand.stage !== 'settling' || !hand.salt) return null;
    const settlement = { hand: hand.number, salt: hand.salt, actions: hand.actions, signatures: hand.signatures };
    const order: NextTransaction['order'] = () => {
      const alone = calls.settle(settlement);
      return deal ? { call: calls.settleAndDeal(settlement, deal), charge: 'deal', fallback: alone } : { call: alone };
    };
    return { kind: 'settle', order };
  }
  if (table.status === 'closing') return { kind: 'close', order: () => ({ call: calls.close() }) };
  if (leaver) return { kind: 'unseat', order: () => ({ call: calls.unseat(leaver.wallet) }) };
  if (riemannChange) {
    const { riemann, ...signed } = riemannChange;
    const call = () => (riemann === null ? calls.removeRiemann(signed) : calls.addRiemann({ ...signed, riemann }));
    return { kind: 'riemann', order: () => ({ call: call(), charge: 'setup' }) };
  }
  return deal && { kind: 'deal', order: () => ({ call: calls.deal(deal), charge: 'deal' }) };
}

/** Only someone who is at the table and wants to play is dealt in, since a deal takes an ante without a signature. */
function nextDeal(table: EscrowedTable): Deal | null {
  const { play } = table;
  const { chain, nextSalt, signIns } = play.escrow;
  const humans = seated(table)
    .filter(([, seat]) => seat.disconnectedSince === null && !seat.sittingOut)
    .map(([seat]) => seat)
    .filter((seat) => (play.seats[seat]?.stack ?? 0) + (chain?.players[seat]?.topUp ?? 0) >= ANTE)
    .filter((seat) => !needsSignIn(play, seat));
  const riemann = riemannOf(play);
  const seats = riemann === null ? humans : [...humans, riemann];
  return seats.length < 2 ? null : { hand: nextHandOf(play.escrow), salt: nextSalt, seats, signIns };
}
