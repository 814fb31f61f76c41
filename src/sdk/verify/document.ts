import { base64urlnopad } from '@scure/base';
import * as v from 'valibot';
import { STATEMENT_FORMAT, verifyStatement } from '../bank/statement.ts';
import { verifyBlackjackLog } from '../blackjack/verify.ts';
import { MalformedInputError } from '../errors.ts';
import { parseStrictJson } from '../json.ts';
import { verifyPokerLog } from '../poker/verify.ts';
import { RECEIPT_FORMAT } from '../replay/receipt/receipt.ts';
import { verifyReceipt } from '../replay/receipt/verify.ts';
import { parseWith } from '../schema.ts';
import type { Report } from './report.ts';

/** The largest receipt or log that is read. */
export const MAX_DOCUMENT_BYTES = 100_000_000;

const VERIFIERS: Record<string, (document: unknown) => Report> = {
  [RECEIPT_FORMAT]: verifyReceipt,
  'replay-casino/poker-log': verifyPokerLog,
  'replay-casino/blackjack-log': verifyBlackjackLog,
  [STATEMENT_FORMAT]: verifyStatement,
};

const FORMATS = Object.keys(VERIFIERS);

const headerSchema = v.object(
  { format: v.picklist(FORMATS, `must be one of ${FORMATS.join(', ')}`) },
  'must be a JSON object',
);

/**
 * Re-derives a Replay receipt, a table's log or a bank statement, whichever its `format` names.
 * @throws RuleError if it is none of these, or is malformed.
 * @example verifyDocument(JSON.parse(text)).checks.at(-1) // the first check that fails, if any does
 */
export function verifyDocument(document: unknown): Report {
  return VERIFIERS[parseWith(headerSchema, document, 'receipt or log').format](document);
}

/** The JSON text in a receipt link or its fragment, or null if the text is no such link. */
export function readReceiptLink(link: string): string | null {
  const match = /^[^\s{["#]*#receipt=(.*)$/s.exec(link.trim());
  if (!match) return null;
  try {
    // A mail program may have wrapped the link over several lines, and an encoder may have padded it.
    const bytes = base64urlnopad.decode(match[1].replace(/[\s=]/g, ''));
    return JSON.stringify(parseStrictJson(new TextDecoder().decode(bytes), 'receipt'), null, 2);
  } catch {
    throw new MalformedInputError('The receipt link is damaged or cut short. Copy the whole of it again.');
  }
}

/** `verifyDocument` for what was pasted or read from a file: JSON, or a receipt's link. */
export function verifyText(text: string): Report {
  const json = readReceiptLink(text) ?? text.trim();
  if (json === '') throw new MalformedInputError('There is nothing to verify: the text is empty.');
  return verifyDocument(parseStrictJson(json, 'receipt or log'));
}
