import type { TableEvent } from '../../chain/escrow/events.ts';

export type EventNamed<Name extends TableEvent['eventName']> = Extract<TableEvent, { eventName: Name }>;

/** What the chain has said of one hand. */
export interface HandEvents {
  readonly dealt?: EventNamed<'HandDealt'>;
  readonly word?: EventNamed<'WordReceived'>;
  readonly settled?: EventNamed<'HandSettled'>;
  readonly voided?: EventNamed<'HandVoided'>;
}

const FIELDS = { HandDealt: 'dealt', WordReceived: 'word', HandSettled: 'settled', HandVoided: 'voided' } as const;

function isOfHand(event: TableEvent): event is EventNamed<keyof typeof FIELDS> {
  return event.eventName in FIELDS;
}

export function byHand(events: readonly TableEvent[]): Map<number, HandEvents> {
  const hands = new Map<number, HandEvents>();
  for (const event of events.filter(isOfHand)) {
    hands.set(event.args.hand, { ...hands.get(event.args.hand), [FIELDS[event.eventName]]: event });
  }
  return hands;
}
