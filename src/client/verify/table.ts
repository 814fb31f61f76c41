import { getAddress } from 'viem';
import { getChainId, getCode } from 'viem/actions';
import { verifyTable } from '../../chain/escrow/history/verify.ts';
import { readOnlyClient } from '../../chain/read-only-client.ts';
import { chainTableId } from '../../protocol/escrow-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { verifyDocument } from '../../sdk/verify/document.ts';
import type { TableLink } from '../../sdk/verify/input.ts';
import { alsoTrusting, type Report } from '../../sdk/verify/report.ts';
import { fetchLog } from '../http.ts';
import { type FetchDeps, readSite } from './site.ts';

/** Where to look for an escrowed table. */
export interface EscrowPlace {
  readonly rpc: string;
  readonly escrow: Hex;
  readonly fromBlock?: number;
}

/** Rebuilds an escrowed table from the chain. `table` is its id there. */
export async function verifyEscrowedTable({ rpc, escrow, fromBlock = 0 }: EscrowPlace, table: Hex): Promise<Report> {
  const client = readOnlyClient(rpc);
  if (!(await getCode(client, { address: escrow })))
    throw new Error(`There is no contract at ${escrow} on this chain.`);
  const at = { chainId: await getChainId(client), escrow: getAddress(escrow), table };
  return verifyTable(client, at, { fromBlock: BigInt(fromBlock) });
}

/**
 * Verifies the table behind a link: an escrowed one from the chain, and a play table from its service's log.
 * The link's site is asked only for what `given` leaves out.
 */
export async function verifyTableLink(
  deps: FetchDeps,
  link: TableLink,
  given: Partial<EscrowPlace> = {},
): Promise<Report> {
  const { site, id } = link;
  const { rpc, escrow, fromBlock } = given;
  if (rpc && escrow) return verifyEscrowedTable({ rpc, escrow, fromBlock }, chainTableId(id));
  if (!site) throw new Error("This is only the end of a table's link. Give the whole link, which names its site.");
  const config = await readSite(deps, site);

  if (!link.escrowed) {
    if (rpc || escrow)
      throw new Error('This is the link of a play table, which is on no chain, so it takes no node or escrow.');
    if (!config.service) throw new Error(`This is the link of a play table, but ${site} has no table service.`);
    return verifyDocument(await fetchLog(deps, config.service, id));
  }
  if (!config.escrow) throw new Error(`This is the link of an escrowed table, but ${site} names no escrow.`);
  const { deployment } = config.escrow;
  const place = {
    rpc: rpc ?? config.escrow.rpc,
    escrow: escrow ?? deployment.escrow,
    fromBlock: fromBlock ?? (escrow ? 0 : deployment.block),
  };
  const taken = [!rpc && 'node', !escrow && 'escrow'].filter(Boolean).join(' and ');
  return alsoTrusting(await verifyEscrowedTable(place, chainTableId(id)), `that ${site} named the right ${taken}`);
}
