import * as v from 'valibot';
import { serviceUrls, type TableLog, tableIdSchema } from '../protocol/messages.ts';
import { parseWith } from '../sdk/schema.ts';

const PATIENCE = 30_000;

async function ask(url: string, init?: RequestInit): Promise<unknown> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE) }).catch(() => {
    throw new Error('The table service cannot be reached. Try again in a moment.');
  });
  const body: unknown = await response.json().catch(() => null);
  if (response.ok) return body;
  const refusal = v.safeParse(v.object({ message: v.string() }), body);
  throw new Error(refusal.success ? refusal.output.message : `The table service answered ${response.status}.`);
}

/** Opens a table and returns its id. With no `terms` it is a play table. */
export async function openTable(service: string, game: string, terms: object = {}): Promise<string> {
  const body = await ask(serviceUrls(service).open, { method: 'POST', body: JSON.stringify({ game, ...terms }) });
  return parseWith(v.object({ id: tableIdSchema }), body, 'answer from the table service').id;
}

export async function fetchLog<Entry>(service: string, table: string, skip = 0): Promise<TableLog<Entry>> {
  const body = await ask(serviceUrls(service).log(table, skip));
  parseWith(v.object({ version: v.literal(1), entries: v.array(v.unknown()) }), body, 'log');
  return body as TableLog<Entry>;
}
