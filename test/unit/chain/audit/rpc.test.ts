import { describe, expect, it, onTestFinished } from 'vitest';
import { BatchingRpc, NodeUnavailableError } from '../../../../src/chain/audit/rpc.ts';
import { serveRpc } from '../../../support/rpc-server.ts';

const PARAMS = Array.from({ length: 60 }, (_, n) => [`0x${n}`]);
const ANSWERS = PARAMS.map(([data]) => ({ data }));
const echo = ({ params }) => params[0];
const errorBody = (message) => ({ jsonrpc: '2.0', id: null, error: { code: -32005, message } });

async function ask(answer, refuse) {
  const node = await serveRpc(answer, refuse);
  onTestFinished(node.stop);
  let progress = 0;
  const answers = await new BatchingRpc(node.url, { batchSize: 40, pauseMs: 1 }).all('echo', PARAMS, (count) => {
    progress += count;
  });
  expect(progress).toBe(PARAMS.length);
  return answers;
}

const everyNth = (n, value) => {
  let calls = 0;
  return () => (calls++ % n === 0 ? value : undefined);
};

describe('a node with limits gives the same answers', () => {
  it.each([
    ['has none', () => undefined],
    ['refuses large batches by HTTP status', (body) => body.length > 7 && { status: 413 }],
    [
      'refuses large batches by one error',
      (body) => body.length > 10 && { status: 200, body: errorBody('batch too large') },
    ],
    ['takes no batches', (body) => Array.isArray(body) && { status: 400, body: errorBody('no batches') }],
    ['counts a large batch as too many requests', (body) => body.length > 5 && { status: 429 }],
    ['limits the rate', everyNth(2, { status: 429, headers: { 'Retry-After': '0.01' } })],
    ['drops connections', everyNth(2, 'drop')],
  ])('when it %s', async (_, refuse) => {
    expect(await ask(echo, refuse)).toEqual(ANSWERS);
  });

  it('when it turns away some requests of a batch, and only those are sent again', async () => {
    const limited = everyNth(3, true);
    const served = [];
    const answer = (request) => {
      if (limited()) throw { code: -32005, message: 'rate limit exceeded' };
      served.push(request.id);
      return echo(request);
    };
    expect(await ask(answer)).toEqual(ANSWERS);
    expect(served).toHaveLength(PARAMS.length);
  });
});

describe('a node that cannot be used is named as the cause', () => {
  it.each([
    [{ status: 429, body: errorBody('daily quota spent') }, 'The node keeps refusing: daily quota spent.'],
    [{ status: 200, body: '<html>' }, 'HTTP 200 with no JSON-RPC answer'],
    [{ status: 401 }, 'Check its address and your key'],
  ])('when it always answers %j', async (refusal, message) => {
    await expect(ask(echo, () => refusal)).rejects.toThrow(message);
  });

  it('when nothing listens', async () => {
    const node = await serveRpc(echo);
    await node.stop();
    await expect(new BatchingRpc(node.url, { batchSize: 1 }).all('echo', PARAMS)).rejects.toThrow(
      new NodeUnavailableError('The node cannot be reached: ECONNREFUSED.'),
    );
  });
});
