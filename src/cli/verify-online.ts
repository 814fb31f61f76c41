// The checks that need a node or a site. `verify` loads this file on demand, because viem would slow every start.
import { findRound } from '../chain/casino/find-round.ts';
import { verifyDroppedMove } from '../chain/escrow/verify-dropped-move.ts';
import { describeFailure, readOnlyClient } from '../chain/read-only-client.ts';
import { verifyEscrowedTable, verifyTableLink } from '../client/verify/table.ts';
import type { Hex } from '../sdk/bytes.ts';
import { RuleError } from '../sdk/errors.ts';
import { verifyDocument } from '../sdk/verify/document.ts';
import type { TableLink } from '../sdk/verify/input.ts';
import type { Report } from '../sdk/verify/report.ts';
import { UsageError } from './exit.ts';

export interface ChainOptions {
  readonly rpc?: string;
  readonly casino?: Hex;
  readonly escrow?: Hex;
  readonly fromBlock?: number;
}

/** A node or a site that fails, or contradicts itself, says nothing against the record, so the status is not 1. */
function cannotCheck(error: unknown): never {
  throw error instanceof RuleError ? error : new UsageError(describeFailure(error));
}

export async function confirmReceipt(
  receipt: unknown,
  rpc: string,
  { casino, fromBlock = 0 }: ChainOptions,
): Promise<Report> {
  const finding = findRound(readOnlyClient(rpc), receipt, { casino, fromBlock: BigInt(fromBlock) });
  return verifyDocument(receipt, { onChain: await finding.catch(cannotCheck) });
}

export function confirmDroppedMove(evidence: unknown, rpc: string): Promise<Report> {
  return verifyDroppedMove(readOnlyClient(rpc), evidence).catch(cannotCheck);
}

/** The site of a link is the party that is being checked, and a node of its choosing can make up a whole chain. */
async function checkLink(link: TableLink, options: ChainOptions): Promise<Report> {
  const report = await verifyTableLink({ fetch }, link, options).catch(cannotCheck);
  if (options.rpc || report.standing !== 'confirmed') return report;
  const item = "that the site's node is a real one. To confirm the table, add --rpc and a node that you chose";
  return { ...report, standing: 'consistent', trusted: [item, ...report.trusted] };
}

/** `table` is a link, or an escrowed table's id on chain. */
export function checkTable(table: TableLink | Hex, options: ChainOptions): Promise<Report> {
  if (typeof table !== 'string') return checkLink(table, options);
  const { rpc, escrow, fromBlock } = options;
  if (!rpc || !escrow) throw new UsageError("A table's id needs --rpc and --escrow as well. Its link needs neither.");
  return verifyEscrowedTable({ rpc, escrow, fromBlock }, table).catch(cannotCheck);
}
