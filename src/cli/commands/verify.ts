import { Command } from 'commander';
import { MAX_DOCUMENT_BYTES, verifyText } from '../../sdk/verify/document.ts';
import type { Report } from '../../sdk/verify/report.ts';
import { EXIT_REFUSED } from '../exit.ts';
import { readWhole } from '../input.ts';
import { printable, toJson } from '../output.ts';

function formatReport({ subject, ok, checks }: Report): string {
  const steps = checks.map((check) => `${check.ok ? 'ok  ' : 'FAIL'}  ${check.name}: ${check.detail}`);
  const verdict = ok
    ? `All ${checks.length} checks pass.`
    : `Not verified: "${checks[checks.length - 1].name}" is wrong.`;
  return [subject, ...steps, verdict].map(printable).join('\n');
}

async function verify(file: string, { json }: { json?: boolean }): Promise<void> {
  const report = verifyText(await readWhole(file, MAX_DOCUMENT_BYTES));
  console.log(json ? toJson(report) : formatReport(report));
  if (!report.ok) process.exitCode = EXIT_REFUSED;
}

export default new Command('verify')
  .description('re-derive a receipt or a log, and report each check')
  .argument('<file>', 'the receipt or log; - for standard input')
  .option('--json', 'print JSON')
  .action(verify);
