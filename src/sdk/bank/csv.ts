import { formatJbits } from '../cents.ts';
import { netOf, type Receipt, SOURCE_NAMES } from './receipt.ts';

const HEADER = 'number,id,time (UTC),source,kind,amount,balance,supply change,note';

/** A spreadsheet would run text that starts like a formula, quoted or not, so such text gets a leading apostrophe. */
function textCell(text: string): string {
  const inert = text.replace(/(^|[;\t\r\n])(?=\s*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

/** Receipts as CSV, with amounts in jbits. The byte-order mark tells spreadsheets that it is UTF-8. */
export function receiptsToCsv(receipts: readonly Receipt[]): string {
  const rows = receipts.map((receipt) =>
    [
      receipt.number,
      textCell(receipt.id),
      new Date(receipt.time).toISOString(),
      SOURCE_NAMES[receipt.source],
      receipt.kind,
      ...[receipt.amount, receipt.balance, netOf(receipt)].map(formatJbits),
      textCell(receipt.note),
    ].join(','),
  );
  return `\ufeff${[HEADER, ...rows].join('\r\n')}\r\n`;
}
