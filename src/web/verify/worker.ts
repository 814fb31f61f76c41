// A long log takes seconds to replay, so a worker verifies it and the page stays responsive.

import { DROPPED_MOVE_FORMAT, parseDroppedMove } from '../../sdk/poker/dropped-move.ts';
import { parseReceipt } from '../../sdk/replay/receipt/parse.ts';
import { RECEIPT_FORMAT } from '../../sdk/replay/receipt/receipt.ts';
import { hasFormat, verifyDocument } from '../../sdk/verify/document.ts';
import { readInput } from '../../sdk/verify/input.ts';
import type { Answer } from './verification.ts';

function verify(text: string): Answer {
  const input = readInput(text);
  if (input.kind !== 'document') return input;
  const { json, document } = input;
  if (hasFormat(document, DROPPED_MOVE_FORMAT)) {
    return { kind: 'evidence', confirmable: { what: 'evidence', json, chainId: parseDroppedMove(document).chainId } };
  }
  const report = verifyDocument(document);
  const receipt = hasFormat(document, RECEIPT_FORMAT) ? parseReceipt(document) : null;
  const confirmable =
    report.ok && receipt?.source.kind === 'chain'
      ? ({ what: 'receipt', json, chainId: receipt.source.chainId } as const)
      : undefined;
  return { kind: 'report', report, json, receipt, confirmable };
}

addEventListener('message', ({ data }: MessageEvent<string>) => {
  try {
    postMessage(verify(data));
  } catch (error) {
    postMessage({ kind: 'problem', problem: (error as Error).message } satisfies Answer);
  }
});
