// Finds the events of one hand from a block near them, so that a node that gives few blocks at once is asked little.
import type { Client } from 'viem';
import { toWord } from '../../sdk/bytes.ts';
import { readLogs } from '../logs.ts';
import { type TableEvent, tableEvents } from './events.ts';
import type { TableRef } from './messages.ts';

export type EventNamed<Name extends TableEvent['eventName']> = Extract<TableEvent, { eventName: Name }>;

/** What the chain has said of one hand. */
export interface HandEvents {
  readonly dealt?: EventNamed<'HandDealt'>;
  readonly word?: EventNamed<'WordReceived'>;
  readonly settled?: EventNamed<'HandSettled'>;
  readonly voided?: EventNamed<'HandVoided'>;
}

const FIELDS = { HandDealt: 'dealt', WordReceived: 'word', HandSettled: 'settled', HandVoided: 'voided' } as const;
const FIRST_STRIDE = 10;
/** A hand is settled within an hour of its deal, which is fewer blocks than this on a chain that makes five a second. */
const LONGEST_HAND = 20_000;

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

interface HandSearch {
  readonly hand: number;
  readonly from: number;
  /** The block to search towards, which may be the earlier one. */
  readonly to: number;
  /** Asked after each stride, with the block that the search has reached. */
  readonly enough: (found: HandEvents, reached: number) => unknown;
}

/** Reads a hand's events in strides that double, until they are enough or lie further away than a hand can last. */
export async function searchHand(client: Client, at: TableRef, { hand, from, to, enough }: HandSearch) {
  const filter = { address: at.escrow, topics: [null, at.table, toWord(hand)] };
  const blocks = Math.min(Math.abs(to - from) + 1, LONGEST_HAND);
  const events: TableEvent[] = [];
  for (let done = 0; done < blocks; ) {
    const next = Math.min(blocks, Math.max(FIRST_STRIDE, 2 * done));
    const [first, last] = to < from ? [from - next + 1, from - done] : [from + done, from + next - 1];
    const logs = await readLogs(client, filter, { fromBlock: BigInt(first), toBlock: BigInt(last) });
    events.push(...tableEvents(at, logs));
    if (await enough(byHand(events).get(hand) ?? {}, to < from ? first : last)) break;
    done = next;
  }
  return events;
}
