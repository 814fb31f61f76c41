import { Command, Option } from 'commander';
import type { Audit } from '../../chain/audit/audit.ts';
import { BatchingRpc, NodeUnavailableError } from '../../chain/audit/rpc.ts';
import { BOARDS, type Board } from '../../sdk/replay/board.ts';
import { EXIT_REFUSED, UsageError } from '../exit.ts';
import { hexBytes, httpUrl, wholeNumber } from '../options.ts';
import { formatTable, printable, toJson } from '../output.ts';
import { startProgress } from '../progress.ts';

interface AuditOptions {
  readonly rpc: string;
  readonly facet: `0x${string}`;
  readonly board?: Board[];
  readonly batch: number;
  readonly json?: boolean;
}

function formatAudit({ facet, codeHash, pairs, tickets, draws, ok }: Audit): string {
  const rows = tickets.map((row) => [
    row.board,
    row.ticket,
    row.paths,
    row.count,
    row.wins,
    `${row.returnPercent}%`,
    row.capAgrees ? 'agrees' : 'DIFFERS',
    row.fault ? 'FAULT' : 'ok',
  ]);
  const faults = [
    ...tickets.flatMap(({ board, ticket, fault }) => (fault ? [`${board} ${ticket}: ${fault}.`] : [])),
    ...draws.flatMap(({ board, fault }) => (fault ? [`${board} draw: ${fault}.`] : [])),
  ];
  const probes = draws.reduce((sum, { words }) => sum + words, 0);
  const scope = `${pairs.toLocaleString('en-US')} pairs and ${probes.toLocaleString('en-US')} probes of the draw`;
  return [
    `Facet ${facet}, code hash ${codeHash}\n`,
    `${formatTable([['Board', 'Ticket', 'Paths', 'Closed form', 'Counted', 'Return', 'Cap', ''], ...rows], 2)}\n`,
    ...faults.map(printable),
    ok ? `PASS: all ${scope} agree with the rules.` : `FAIL: the facet breaks the rules in a sweep of ${scope}.`,
  ].join('\n');
}

async function audit({ rpc, facet, board, batch, json }: AuditOptions): Promise<void> {
  // Loaded here because viem would slow the start of every other command.
  const { auditFacet, settlementsIn } = await import('../../chain/audit/audit.ts');
  const { NoContractError, RemoteFacet } = await import('../../chain/audit/facet.ts');
  const boards = BOARDS.filter((name) => board?.includes(name) ?? true);
  const progress = startProgress('Sweeping', settlementsIn(boards));
  const result = await auditFacet(
    new RemoteFacet(new BatchingRpc(rpc, { batchSize: batch }), facet),
    boards,
    progress.advance,
  )
    .catch((error) => {
      const unread = error instanceof NodeUnavailableError || error instanceof NoContractError;
      throw unread ? new UsageError(error.message) : error;
    })
    .finally(progress.finish);
  console.log(json ? toJson(result) : formatAudit(result));
  if (!result.ok) process.exitCode = EXIT_REFUSED;
}

export default new Command('audit')
  .description('sweep every rank of every ticket against a deployed facet')
  .requiredOption('--rpc <url>', "the chain's JSON-RPC address", httpUrl)
  .requiredOption('--facet <address>', 'the deployed Replay contract', hexBytes(20))
  .addOption(new Option('--board <boards...>', 'sweep only these').choices(BOARDS))
  .option('--batch <calls>', 'calls to a request, halved until the node accepts it', wholeNumber(1, 1000), 100)
  .option('--json', 'print JSON')
  .action(audit);
