// The checks that ask a node or the table service. They have a worker of their own, so that viem loads only for them.

import { findRound } from '../../chain/casino/find-round.ts';
import { describeFailure, readOnlyClient } from '../../chain/read-only-client.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { parseReceipt } from '../../sdk/replay/receipt/parse.ts';
import { verifyDocument } from '../../sdk/verify/document.ts';
import { alsoTrusting } from '../../sdk/verify/report.ts';
import { siteNode, verifyDroppedMove, verifyLink } from './escrow.ts';
import type { Answer, OnlineTask } from './verification.ts';

async function verify(task: OnlineTask): Promise<Answer> {
  if (task.kind === 'table-link')
    return { kind: 'report', report: await verifyLink(task.link), json: null, receipt: null };
  const { what, json, chainId } = task;
  const rpc = task.rpc || (await siteNode(chainId));
  if (!rpc) throw new Error(`This site has no node for chain ${chainId}. Enter the address of one.`);
  const document: unknown = JSON.parse(json);
  const receipt = what === 'receipt' ? parseReceipt(document) : null;
  const client = readOnlyClient(rpc);
  const where = {
    casino: (task.casino.toLowerCase() || undefined) as Hex | undefined,
    fromBlock: BigInt(task.fromBlock),
  };
  const found = receipt
    ? verifyDocument(document, { onChain: await findRound(client, document, where) })
    : await verifyDroppedMove(client, document);
  const report = task.rpc ? found : alsoTrusting(found, 'that this site named the right node');
  return { kind: 'report', report, json, receipt };
}

addEventListener('message', ({ data }: MessageEvent<OnlineTask>) => {
  verify(data).then(
    (answer) => postMessage(answer),
    (error) => postMessage({ kind: 'problem', problem: describeFailure(error) } satisfies Answer),
  );
});
