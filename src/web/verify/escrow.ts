// All that the verifier knows of the card tables' service and escrow. A build without the tables replaces this one file.

import { readSite } from '../../client/verify/site.ts';
import { verifyTableLink } from '../../client/verify/table.ts';
import type { TableLink } from '../../sdk/verify/input.ts';
import type { Report } from '../../sdk/verify/report.ts';

export { verifyDroppedMove } from '../../chain/escrow/verify-dropped-move.ts';

const deps = { fetch: globalThis.fetch.bind(globalThis) };

export function verifyLink(link: TableLink): Promise<Report> {
  const { site, escrowed, id } = link;
  if (site === null || site === location.origin) return verifyTableLink(deps, { ...link, site: location.origin });
  const there = `${site}/verify/#${escrowed ? 'escrow' : 'table'}=${id}`;
  throw new Error(
    `This is the link of a table on another site, which this page may not read. Open ${there}, or give the link to "replay-casino verify".`,
  );
}

/** The node that this site names for its escrow, if that is on the chain asked for. */
export async function siteNode(chainId: number): Promise<string | undefined> {
  const { escrow } = await readSite(deps, location.origin).catch(() => ({ escrow: undefined }));
  return escrow?.deployment.chainId === chainId ? escrow.rpc : undefined;
}
