import * as v from 'valibot';
import { serviceUrls, type TableLog, tableIdSchema } from '../protocol/messages.ts';
import type { TableOptions } from '../protocol/room-messages.ts';
import { RuleError } from '../sdk/errors.ts';
import { parseWith } from '../sdk/schema.ts';
import type { ConnectionDeps } from './deps.ts';

type HttpDeps = Pick<ConnectionDeps, 'fetch'>;

const TIMEOUT = 30_000;

async function fetchJson({ fetch }: HttpDeps, url: string, init?: RequestInit): Promise<unknown> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT) }).catch((error: Error) => {
    if (error.name === 'TimeoutError')
      throw new Error(`The table service did not answer in ${TIMEOUT / 1000} seconds. Try again later.`);
    throw new Error('The table service cannot be reached. Try again in a moment.');
  });
  const body: unknown = await response.json().catch(() => null);
  if (response.ok) return body;
  const refusal = v.safeParse(v.object({ message: v.string(), code: v.optional(v.string()) }), body);
  if (!refusal.success) throw new Error(`The table service answered ${response.status}.`);
  throw new Error(refusal.output.message, { cause: refusal.output.code });
}

/** A service that declines to open a table has refused the caller, unless it has simply failed. */
function throwRefusal(error: Error): never {
  const { message, cause } = error;
  throw cause === undefined || cause === 'internal' ? error : new RuleError(message, { cause });
}

/** Opens a table and returns its id. A refusal is a `RuleError`, whose `cause` is the service's code for it. */
export async function openTable(
  deps: HttpDeps,
  service: string,
  kind: { game: string; escrowed?: boolean; accessCode?: string } & TableOptions,
) {
  const request = { method: 'POST', body: JSON.stringify(kind) };
  const body = await fetchJson(deps, serviceUrls(service).open, request).catch(throwRefusal);
  return parseWith(v.object({ id: tableIdSchema }), body, 'answer from the table service').id;
}

const logSchema = v.looseObject({ format: v.string(), version: v.literal(1), entries: v.array(v.unknown()) });

/** A table's log after its first `skip` entries. The entries stay as they were sent, since a download is evidence. */
export async function fetchLog(deps: HttpDeps, service: string, table: string, skip = 0): Promise<TableLog> {
  return parseWith(logSchema, await fetchJson(deps, serviceUrls(service).log(table, skip)), 'log');
}
