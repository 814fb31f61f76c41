import { getChainId } from 'viem/actions';
import { expect, it, onTestFinished } from 'vitest';
import { describeFailure, readOnlyClient } from '../../../src/chain/read-only-client.ts';
import { serveRpc } from '../../support/rpc-server.ts';

it("gives a node's reason for failing, and keeps the key in its address out of it", async () => {
  const node = await serveRpc(() => Promise.reject({ code: -32000, message: 'the plan has run out' }));
  onTestFinished(() => node.stop());
  const error = await getChainId(readOnlyClient(`${node.url}/v2/secret-key`)).catch((failure) => failure);
  expect(error.message).toContain('secret-key');
  expect(describeFailure(error)).toMatch(/^The chain cannot be read from the node: .*the plan has run out$/s);
  expect(describeFailure(error)).not.toContain('secret-key');
  expect(describeFailure(new Error('There is no contract here.'))).toBe('There is no contract here.');
});
