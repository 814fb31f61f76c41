import { type EscrowConfig, escrowConfigSchema, siteConfigSchema } from '../../protocol/site-config.ts';
import { parseWith } from '../../sdk/schema.ts';
import type { ConnectionDeps } from '../deps.ts';

export type FetchDeps = Pick<ConnectionDeps, 'fetch'>;

const TIMEOUT = 30_000;

/** The table service and the escrow that a site names, if it has them. `site` is its origin. */
export async function readSite(
  { fetch }: FetchDeps,
  site: string,
): Promise<{ service?: string; escrow?: EscrowConfig }> {
  const url = `${site}/site.config.json`;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT) });
    if (!response.ok) throw new Error(`The site answered ${response.status}.`);
    const { tableService, escrow } = parseWith(siteConfigSchema, await response.json(), 'configuration');
    return {
      service: tableService ?? undefined,
      escrow: escrow ? parseWith(escrowConfigSchema, escrow, 'escrow') : undefined,
    };
  } catch (error) {
    throw new Error(`${url} cannot be read: ${(error as Error).message}`, { cause: error });
  }
}
