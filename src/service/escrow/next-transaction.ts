import { zeroAddress } from 'viem';
import { dealerCalls, playerCalls } from '../../chain/escrow/calls.ts';
import { ANTE } from '../../sdk/poker/deal.ts';
import { riemannOf } from '../../sdk/poker/table-view.ts';
import { seated } from '../../sdk/table/state.ts';
import type { Charge, Order } from './dealer/order.ts';
import { needsSignIn } from './game.ts';
import { type EscrowedTable, isOpenOnChain, nextHandOf } from './state.ts';

/** The one transaction that a table needs next. The call is built only when it is to be sent. */
export interface NextTransaction {
  readonly kind: 'open' | 'void' | 'settle' | 'close' | 'unseat' | 'riemann' | 'deal';
  order(): Pick<Order, 'call' | 'charge' | 'fallback'>;
}

/**
 * This depends on the stored table alone, so after a fault the same transaction comes up again. `now` is the table's
 * clock, and `time` the chain's, in seconds.
 */
export function nextTransaction(table: EscrowedTable, now: number, time: number): NextTransaction | null {
  const { at, chain, hand, lost, opening, cancelled, riemannChange } = table.play.escrow;
  const calls = dealerCalls(at);
  if (lost || cancelled || chain?.phase === 'closed') return null;
  if (!chain || !isOpenOnChain(table.play.escrow)) {
    if (!opening) return null;
    const charge: Charge = { kind: 'opening', wallet: opening.wallet, address: opening.address };
    return { kind: 'open', order: () => ({ call: calls.open(), charge }) };
  }

  const leaver = chain.players.find((_, seat) => table.seats[seat]?.leaving);
  // A deal commits an ante, so none is sent while the last result is on show: until then leaving is free.
  const deal = now >= table.restUntil && !leaver && !riemannChange ? nextDeal(table) : null;
  if (hand) {
    if (time >= hand.deadline) return { kind: 'void', order: () => ({ call: playerCalls(at).voidHand(hand.number) }) };
    if (hand.stage !== 'settling' || !hand.salt) return null;
    const settlement = { hand: hand.number, salt: hand.salt, actions: hand.actions, signatures: hand.signatures };
    const order: NextTransaction['order'] = () => {
      const alone = calls.settle(settlement);
      return deal
        ? { call: calls.settleAndDeal(settlement, deal), charge: deal.charge, fallback: alone }
        : { call: alone };
    };
    return { kind: 'settle', order };
  }
  if (table.status === 'closing') return { kind: 'close', order: () => ({ call: calls.close() }) };
  if (leaver) return { kind: 'unseat', order: () => ({ call: calls.unseat(leaver.wallet) }) };
  if (riemannChange) {
    const { riemann, ...signed } = riemannChange;
    const call = () => (riemann === null ? calls.removeRiemann(signed) : calls.addRiemann({ ...signed, riemann }));
    const charge = riemannCharge(table, signed.seat);
    return { kind: 'riemann', order: () => ({ call: call(), charge }) };
  }
  return deal && { kind: 'deal', order: () => ({ call: calls.deal(deal), charge: deal.charge }) };
}

export function riemannCharge({ play }: EscrowedTable, seat: number): Charge {
  return { kind: 'riemann', wallet: play.escrow.chain?.players[seat]?.wallet ?? zeroAddress };
}

function nextDeal(table: EscrowedTable) {
  const { escrow } = table.play;
  const seats = lineUp(table);
  if (!seats) return null;
  const charge: Charge = { kind: 'deal', wallets: seats.flatMap((seat) => escrow.chain?.players[seat]?.wallet ?? []) };
  return { hand: nextHandOf(escrow), salt: escrow.nextSalt, seats, signIns: escrow.signIns, charge };
}

/** Only someone who is at the table and wants to play is dealt in, since a deal takes an ante without a signature. */
export function lineUp(table: EscrowedTable): number[] | null {
  if (table.status !== 'open' || table.pausedAt !== undefined) return null;
  const { play } = table;
  const { chain } = play.escrow;
  const humans = seated(table)
    .filter(([, seat]) => seat.disconnectedSince === null && !seat.sittingOut && !seat.leaving)
    .map(([seat]) => seat)
    .filter((seat) => (play.seats[seat]?.stack ?? 0) + (chain?.players[seat]?.topUp ?? 0) >= ANTE)
    .filter((seat) => !needsSignIn(play, seat));
  const riemann = riemannOf(play);
  const seats = riemann === null ? humans : [...humans, riemann];
  return seats.length < 2 ? null : seats;
}
