import * as v from 'valibot';
import { tableIdSchema } from '../../protocol/messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { parseWith, wordSchema } from '../../sdk/schema.ts';
import * as http from '../http.ts';
import { programDeps } from './deps.ts';

/** Where a table is. */
export interface TableLocation {
  /** The table service's address, which is the `tableService` of a site's `/site.config.json`. */
  readonly service: string;
  /** The 32 hex digits after `#table=` in the table's link. */
  readonly table: string;
  /** The secret of whoever opened the table. With it, `manage` works without a seat. */
  readonly owner?: Hex;
}

const ADDRESS = 'must be an address that starts with http:// or https://';
const serviceSchema = v.pipe(v.string(ADDRESS), v.url(ADDRESS), v.regex(/^https?:/, ADDRESS));
const locationSchema = v.object({ service: serviceSchema, table: tableIdSchema, owner: v.optional(wordSchema) });

export function parseLocation(location: TableLocation): TableLocation {
  return parseWith(locationSchema, location, 'table');
}

/**
 * Opens a table, for poker unless `game` says otherwise. Share the result's `table`, and keep its `owner` secret.
 * @example
 * const opened = await openTable({ service: 'http://127.0.0.1:8787', turnSeconds: 60 });
 * const table = await joinTable(opened);
 */
export async function openTable<Game extends 'poker' | 'blackjack' = 'poker'>(options: {
  service: string;
  game?: Game;
  /** Whether the jbits are held on chain. Only poker can be escrowed. */
  escrowed?: boolean;
  /** The length of a turn at a play table, from 10 to 300. */
  turnSeconds?: number;
  /** The operator's code, where a service asks for one. */
  accessCode?: string;
}): Promise<Required<TableLocation> & { readonly game: Game }> {
  const { service, game = 'poker' as Game, ...choices } = options;
  parseWith(serviceSchema, service, 'table service');
  const owner = programDeps.randomWord();
  return { service, table: await http.openTable(programDeps, service, { ...choices, game, owner }), owner, game };
}
