import { existsSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import type { Hex } from '../../sdk/bytes.ts';
import { MalformedInputError } from '../../sdk/errors.ts';
import { DROPPED_MOVE_FORMAT, parseDroppedMove } from '../../sdk/poker/dropped-move.ts';
import { parseReceipt } from '../../sdk/replay/receipt/parse.ts';
import { RECEIPT_FORMAT } from '../../sdk/replay/receipt/receipt.ts';
import { hasFormat, MAX_DOCUMENT_BYTES, verifyDocument } from '../../sdk/verify/document.ts';
import { describePath, PATH_LINK_ADVICE, readInput, readTableLink, type TableLink } from '../../sdk/verify/input.ts';
import { type Check, headlineOf, type Report } from '../../sdk/verify/report.ts';
import { EXIT_REFUSED, UsageError } from '../exit.ts';
import { readWhole } from '../input.ts';
import { hexBytes, httpUrl, wholeNumber } from '../options.ts';
import { printable, toJson } from '../output.ts';
import type { ChainOptions } from '../verify-online.ts';

interface VerifyOptions extends ChainOptions {
  readonly table?: TableLink | Hex;
  readonly json?: boolean;
}

/** A report, and the next step for a person who reads it. */
type Advised = Report & { readonly advice?: string };

const online = () => import('../verify-online.ts');

function tableOption(text: string): TableLink | Hex {
  if (/^0x/i.test(text)) return hexBytes(32)(text);
  try {
    return readTableLink(text.includes('#') ? text : `#escrow=${text}`) ?? hexBytes(32)(text);
  } catch {
    throw new InvalidArgumentError("It must be a table's whole link, or its id on chain: 0x and 64 hex digits.");
  }
}

function formatReport(report: Report): string {
  const { subject, checks, trusted } = report;
  const mark = ({ ok, assumed }: Check) => (ok ? (assumed ? '?   ' : 'ok  ') : 'FAIL');
  const steps = checks.map((check) => `${mark(check)}  ${check.name}: ${check.detail}`);
  return [subject, ...steps, '', headlineOf(report), ...trusted.map((item) => `  - ${item}.`)]
    .map(printable)
    .join('\n');
}

async function reportOnDocument(
  document: unknown,
  { rpc, casino, escrow, fromBlock }: VerifyOptions,
): Promise<Advised> {
  if (escrow) throw new UsageError("--escrow goes with a table's link or with --table, and not with a file.");
  const isReceipt = hasFormat(document, RECEIPT_FORMAT);
  if (casino && !(rpc && isReceipt)) throw new UsageError('--casino goes with a Replay receipt and --rpc.');
  if (hasFormat(document, DROPPED_MOVE_FORMAT)) {
    const { chainId } = parseDroppedMove(document);
    if (rpc) return (await online()).confirmDroppedMove(document, rpc);
    throw new UsageError(
      `This is evidence that a dealer dropped a move. To confirm it, add --rpc and a node of chain ${chainId}.`,
    );
  }
  if (!rpc) {
    const report = verifyDocument(document);
    const canConfirm = report.ok && isReceipt && parseReceipt(document).source.kind === 'chain';
    return {
      ...report,
      advice: canConfirm ? 'To confirm the round on its chain, add --rpc URL.' : undefined,
    };
  }
  if (isReceipt) {
    const report = await (await online()).confirmReceipt(document, rpc, { casino, fromBlock });
    return { ...report, advice: report.ok && !casino ? 'To name the casino, add --casino ADDRESS.' : undefined };
  }
  throw new UsageError(
    "This is no Replay receipt, so --rpc cannot confirm it. For an escrowed table, verify the table's link.",
  );
}

async function reportOnTable(table: TableLink | Hex, options: VerifyOptions): Promise<Report> {
  if (options.casino) throw new UsageError('--casino goes with a Replay receipt, and not with a table.');
  return (await online()).checkTable(table, options);
}

async function reportOn(given: string | undefined, options: VerifyOptions): Promise<Advised> {
  if (options.table && given === undefined) return reportOnTable(options.table, options);
  if (options.table || given === undefined)
    throw new UsageError('Name one thing to verify: a file, a link or a --table.');
  const isLink = /^https?:\/\/|#\w+=/i.test(given) && !existsSync(given);
  const input = readInput(isLink ? given : await readWhole(given, MAX_DOCUMENT_BYTES));
  if (input.kind === 'document') return reportOnDocument(input.document, options);
  if (input.kind === 'path-link') throw new MalformedInputError(`${PATH_LINK_ADVICE} ${describePath(input.path)}`);
  // A stranger's file must not be able to choose which servers this program calls.
  if (!isLink)
    throw new MalformedInputError(
      "This is a table's link. To follow it, give the link itself: replay-casino verify 'LINK'",
    );
  return reportOnTable(input.link, options);
}

async function verify(given: string | undefined, options: VerifyOptions): Promise<void> {
  const { advice, ...report } = await reportOn(given, options);
  console.log(options.json ? toJson(report) : formatReport(report));
  if (advice && !options.json) console.log(advice);
  if (!report.ok) process.exitCode = EXIT_REFUSED;
}

export default new Command('verify')
  .description("re-derive a receipt, a log or a table's history, and say what that establishes")
  .argument('[file]', "a receipt or a log, a receipt's link or a table's link; - for standard input")
  .option(
    '--rpc <url>',
    "the chain's JSON-RPC address, to confirm a receipt, a dropped move or an escrowed table there",
    httpUrl,
  )
  .option(
    '--casino <address>',
    'the casino that you trust; without it, any contract may have played the round',
    hexBytes(20),
  )
  .option('--escrow <address>', 'the TableEscrow contract', hexBytes(20))
  .option('--table <link or id>', "a table's link, or its id on chain", tableOption)
  .option('--from-block <number>', 'where the search for events starts', wholeNumber(0, Number.MAX_SAFE_INTEGER))
  .option('--json', 'print JSON')
  .action(verify);
