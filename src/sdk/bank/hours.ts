import * as v from 'valibot';
import { countSchema, signedSchema } from '../schema.ts';
import { HOUR_MS } from './clock.ts';
import { netOf, type Receipt, type Source, sourceSchema } from './receipt.ts';

const flowsSchema = v.object({
  printed: countSchema,
  burned: countSchema,
  /** Won from other people, less what was lost to them. */
  transferred: signedSchema,
  staked: countSchema,
});

export const hourSchema = v.object({
  /** Whole hours since 1970. */
  hour: signedSchema,
  flows: v.record(sourceSchema, flowsSchema),
  /** The balance and the jbits in play, at cost, when the hour ended. */
  supply: countSchema,
  /** The part of the supply that was in the reserve. */
  reserve: countSchema,
});

export const periodSchema = v.pick(hourSchema, ['hour', 'flows']);

export type Flows = Readonly<v.InferOutput<typeof flowsSchema>>;
/** The sum of one hour's receipts. */
export type Hour = Readonly<v.InferOutput<typeof hourSchema>>;
/** The flows of one hour or more, from `hour` on. */
export type Period = Pick<Hour, 'hour' | 'flows'>;

export const NO_FLOWS: Flows = { printed: 0, burned: 0, transferred: 0, staked: 0 };

export function addFlows(a: Flows, b: Flows): Flows {
  return {
    printed: a.printed + b.printed,
    burned: a.burned + b.burned,
    transferred: a.transferred + b.transferred,
    staked: a.staked + b.staked,
  };
}

/** Adds up one or more periods, given in order of time. */
export function joinPeriods(periods: readonly Period[]): Period {
  const flows: Period['flows'] = {};
  for (const period of periods) {
    for (const [source, more] of Object.entries(period.flows) as [Source, Flows][]) {
      flows[source] = addFlows(flows[source] ?? NO_FLOWS, more);
    }
  }
  return { hour: periods[0].hour, flows };
}

function flowsOf(receipt: Receipt): Flows {
  const net = netOf(receipt);
  return {
    printed: receipt.kind === 'printed' ? net : 0,
    burned: receipt.kind === 'burned' ? -net : 0,
    transferred: receipt.kind === 'transfer' ? net : 0,
    staked: receipt.wagered,
  };
}

/**
 * Sums receipts by the hour, carrying on from `last`, and returns the hours that they touch. A receipt dated before its
 * predecessor, by a clock that was set back, joins the predecessor's hour, so each hour's supply is one that the bank really had.
 */
export function sumHours(receipts: Iterable<Receipt>, last?: Hour): Hour[] {
  const hours = new Map<number, Hour>();
  let latest: Hour = last ?? { hour: -Infinity, flows: {}, supply: 0, reserve: 0 };
  for (const receipt of receipts) {
    const { source } = receipt;
    const hour = Math.max(latest.hour, Math.floor(receipt.time / HOUR_MS));
    const flows = hour === latest.hour ? latest.flows : {};
    latest = {
      hour,
      flows: { ...flows, [source]: addFlows(flows[source] ?? NO_FLOWS, flowsOf(receipt)) },
      supply: latest.supply + netOf(receipt),
      reserve: latest.reserve + (source === 'reserve' ? receipt.parked : 0),
    };
    hours.set(hour, latest);
  }
  return [...hours.values()];
}
