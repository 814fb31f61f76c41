import * as v from 'valibot';
import { parseWith } from '../sdk/schema.ts';
import { TIMING, type Timing } from '../sdk/table/limits.ts';
import type { DealerObject } from './escrow/dealer/dealer-object.ts';
import type { TableObject } from './table-object.ts';

/** The bindings and variables of wrangler.json, and the two secrets. */
export interface Env {
  readonly TABLES: DurableObjectNamespace<TableObject>;
  readonly DEALERS: DurableObjectNamespace<DealerObject>;
  readonly OPENINGS: RateLimit;
  readonly ALLOWED_ORIGINS: unknown;
  readonly TIMING: unknown;
  readonly DEALER: unknown;
  readonly DEALER_KEY?: unknown;
  readonly RPC_URL?: unknown;
}

const clockSchema = v.picklist(Object.keys(TIMING) as (keyof Timing)[]);
const timingSchema = v.record(clockSchema, v.pipe(v.number(), v.safeInteger(), v.minValue(0)));

export function timingOf(env: Env): Timing {
  return { ...TIMING, ...parseWith(timingSchema, env.TIMING, 'TIMING variable') };
}

/** The sites whose pages may use the service. An empty list allows any. */
export function allowedOrigins(env: Env): string[] {
  return parseWith(v.array(v.string()), env.ALLOWED_ORIGINS, 'ALLOWED_ORIGINS variable');
}
