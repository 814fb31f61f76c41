// A node whose logs lag behind its blocks leaves events out and says nothing. A table's state shows how many are due.
import type { EscrowTable } from '../../sdk/poker/escrow.ts';
import { sum } from '../../sdk/poker/seats.ts';
import type { TableEvent } from './events.ts';

type Count = readonly [names: readonly TableEvent['eventName'][], count: number];

function eventCounts({ phase, handNumber, hand, sittings, players, riemannNonce }: EscrowTable): Count[] {
  return [
    [['TableOpened'], Number(phase !== 'unopened')],
    [['TableClosed'], Number(phase === 'closed')],
    [['HandDealt'], handNumber],
    [['HandSettled', 'HandVoided'], handNumber - Number(hand !== null)],
    [['Seated'], sum(sittings)],
    [['CashedOut'], sum(sittings) - players.filter(Boolean).length],
    [['RiemannAdded', 'RiemannRemoved'], riemannNonce],
  ];
}

/** Whether `events` hold all that a table's state counts, from `before` or from its opening, up to `after`. */
export function hasAllEvents(events: readonly TableEvent[], after: EscrowTable, before?: EscrowTable): boolean {
  const earlier = before && eventCounts(before);
  return eventCounts(after).every(
    ([names, count], kind) =>
      events.filter(({ eventName }) => names.includes(eventName)).length === count - (earlier?.[kind][1] ?? 0),
  );
}
