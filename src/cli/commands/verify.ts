import { Command } from 'commander';
import type { Hex } from '../../sdk/bytes.ts';
import { MAX_DOCUMENT_BYTES, verifyText } from '../../sdk/verify/document.ts';
import type { Report } from '../../sdk/verify/report.ts';
import { EXIT_REFUSED, UsageError } from '../exit.ts';
import { readWhole } from '../input.ts';
import { hexBytes, httpUrl, wholeNumber } from '../options.ts';
import { printable, toJson } from '../output.ts';

interface VerifyOptions {
  readonly rpc?: string;
  readonly escrow?: Hex;
  readonly table?: Hex;
  readonly fromBlock: number;
  readonly json?: boolean;
}

function formatReport({ subject, ok, checks }: Report): string {
  const steps = checks.map((check) => `${check.ok ? 'ok  ' : 'FAIL'}  ${check.name}: ${check.detail}`);
  const verdict = ok
    ? `All ${checks.length} checks pass.`
    : `Not verified: "${checks[checks.length - 1].name}" is wrong.`;
  return [subject, ...steps, verdict].map(printable).join('\n');
}

async function reportOn(file: string | undefined, { rpc, escrow, table, fromBlock }: VerifyOptions): Promise<Report> {
  if (file && !(rpc ?? escrow ?? table)) return verifyText(await readWhole(file, MAX_DOCUMENT_BYTES));
  if (file || !rpc || !escrow || !table)
    throw new UsageError('Name either a file, or all of --rpc, --escrow and --table.');
  // Loaded here because viem would slow the start of every other command.
  const { verifyOnChain } = await import('../verify-on-chain.ts');
  return verifyOnChain(rpc, escrow, table, BigInt(fromBlock));
}

async function verify(file: string | undefined, options: VerifyOptions): Promise<void> {
  const report = await reportOn(file, options);
  console.log(options.json ? toJson(report) : formatReport(report));
  if (!report.ok) process.exitCode = EXIT_REFUSED;
}

export default new Command('verify')
  .description("re-derive a receipt, a log or an escrowed table's history, and report each check")
  .argument('[file]', 'the receipt or log; - for standard input')
  .option('--rpc <url>', "for an escrowed table: the chain's JSON-RPC address", httpUrl)
  .option('--escrow <address>', 'the TableEscrow contract', hexBytes(20))
  .option('--table <id>', "the table's id on chain", hexBytes(32))
  .option('--from-block <number>', 'where the search for events starts', wholeNumber(0, Number.MAX_SAFE_INTEGER), 0)
  .option('--json', 'print JSON')
  .action(verify);
