import { makeReceiptLink } from '../sdk/replay/receipt/link.ts';
import { type ChainSource, makeReceipt } from '../sdk/replay/receipt/receipt.ts';
import type { PastRound } from './host.ts';
import type { Snapshot } from './snapshot.ts';

/** The snapshot's finished rows that are in `past`, each with a link to its receipt. */
export function listHistory(
  { rows, chainId, game, token }: Snapshot,
  past: ReadonlyMap<string, string>,
  verdicts: ReadonlyMap<string, ChainSource['vrf']>,
): PastRound[] {
  return rows.flatMap((row) => {
    const key = past.get(row.id);
    if (row.kind !== 'finished' || !key || !token) return [];
    const { id, word, stake: result } = row;
    const source = { kind: 'chain', chainId, game, sessionId: id, vrf: verdicts.get(id) } as const;
    const receipt = result.status === 'settled' && word && makeReceipt({ ...result, token, source, word });
    return { ...result, key, id, receiptLink: receipt ? makeReceiptLink(receipt) : null };
  });
}
