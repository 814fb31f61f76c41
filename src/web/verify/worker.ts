// A long log takes seconds to replay, so a worker verifies it and the page stays responsive.

import { parseReceipt } from '../../sdk/replay/receipt/parse.ts';
import { type AnyReceipt, RECEIPT_FORMAT } from '../../sdk/replay/receipt/receipt.ts';
import { readReceiptLink, verifyText } from '../../sdk/verify/document.ts';
import type { Report } from '../../sdk/verify/report.ts';

/** `json` is the document that was checked; `receipt` is set when it is a Replay round. */
export type Verification = { report: Report; json: string; receipt: AnyReceipt | null } | { problem: string };

/** Verifies a receipt link, or the JSON of a receipt or a log. */
function verify(text: string): Verification {
  try {
    const report = verifyText(text);
    const json = readReceiptLink(text) ?? text.trim();
    const document = JSON.parse(json);
    return { report, json, receipt: document.format === RECEIPT_FORMAT ? parseReceipt(document) : null };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

addEventListener('message', (event: MessageEvent<string>) => postMessage(verify(event.data)));
