import * as v from 'valibot';
import { PROTOCOL_VERSION, tableIdSchema } from '../protocol/messages.ts';
import { MalformedInputError } from '../sdk/errors.ts';
import { parseJson, parseWith } from '../sdk/schema.ts';
import { LIMITS } from '../sdk/table/limits.ts';
import { NoDealerError } from './escrow/dealer/settings.ts';
import { failure, HEADERS, NO_TABLE, readBody, refuseRequest, reply, wantsSocket } from './http.ts';
import { GAMES, newTable } from './kinds.ts';
import { randomHex } from './random.ts';
import type { TableEnv, TableObject } from './table-object.ts';

export { DealerObject } from './escrow/dealer/dealer-object.ts';
export { TableObject } from './table-object.ts';

/** The bindings and variables of wrangler.json, and the two secrets. */
interface Env extends TableEnv {
  readonly TABLES: DurableObjectNamespace<TableObject>;
  readonly OPENINGS: RateLimit;
  /** The sites whose pages may use the service. An empty list allows any. */
  readonly ALLOWED_ORIGINS: unknown;
}

const ROUTE = /^\/v(\d+)\/tables(?:\/([^/]*)\/(socket|log))?$/;
const games = GAMES.map(({ name }) => name);
const openingSchema = v.object({
  game: v.picklist(games, `must be ${games.join(' or ')}`),
  escrowed: v.optional(v.boolean('must be true or false')),
});

async function route(request: Request, env: Env): Promise<Response> {
  const origin = request.headers.get('origin');
  const allowed = parseWith(v.array(v.string()), env.ALLOWED_ORIGINS, 'ALLOWED_ORIGINS variable');
  if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers: HEADERS });
  if (origin !== null && allowed.length > 0 && !allowed.includes(origin)) {
    return refuseRequest(request, 403, 'origin', 'This table service does not serve the site that you are on.');
  }

  const { pathname } = new URL(request.url);
  if (pathname === '/') return reply(200, { service: 'replay-casino/tables', version: PROTOCOL_VERSION, games });
  const [, version, table, resource] = ROUTE.exec(pathname) ?? [];
  if (version === undefined) return failure(404, 'not-found', 'The table service has no such address.');
  if (version !== String(PROTOCOL_VERSION)) {
    return refuseRequest(request, 404, 'version', `This service speaks version ${PROTOCOL_VERSION} of the protocol.`);
  }

  const method = resource === undefined ? 'POST' : 'GET';
  if (request.method !== method) return failure(405, 'method', `This address takes ${method}.`, { allow: method });
  if (resource === undefined) return open(request, env);
  if (wantsSocket(request) !== (resource === 'socket')) {
    return failure(400, 'malformed', 'Connect a WebSocket to /socket, and GET /log.');
  }
  if (!v.is(tableIdSchema, table)) return refuseRequest(request, 404, 'no-table', NO_TABLE);
  return env.TABLES.getByName(table).fetch(request);
}

/** Ids are made here and never taken from a request, so a table that has been deleted cannot be opened again. */
async function open(request: Request, env: Env): Promise<Response> {
  const body = await readBody(request, LIMITS.messageBytes);
  if (body === null) return failure(413, 'too-large', `A request has at most ${LIMITS.messageBytes} bytes.`);
  const id = randomHex(16).slice(2);
  const table = newTable(id, parseWith(openingSchema, parseJson(body, 'request'), 'request'), env);
  const { success } = await env.OPENINGS.limit({ key: request.headers.get('cf-connecting-ip') ?? '' });
  if (!success) {
    const message = 'Too many tables were opened from your address this minute. Try again in a minute.';
    return failure(429, 'too-many-tables', message, { 'retry-after': '60' });
  }
  await env.TABLES.getByName(id).open(table);
  return reply(201, { id });
}

export default {
  async fetch(request, env) {
    try {
      return await route(request, env);
    } catch (error) {
      if (error instanceof MalformedInputError) return failure(400, 'malformed', error.message);
      if (error instanceof NoDealerError) return failure(501, 'no-dealer', error.message);
      console.error(error);
      return failure(500, 'internal', 'The table service failed. Nothing was changed; try again.');
    }
  },
} satisfies ExportedHandler<Env>;
