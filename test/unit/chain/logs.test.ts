import { createClient, http, numberToHex, zeroAddress } from 'viem';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LogScan, readLogs } from '../../../src/chain/logs.ts';

const FILTER = { address: zeroAddress, topics: [] };
const blocksOf = (logs) => logs.map(({ blockNumber }) => Number(blockNumber));
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const refusal = (code, message, init?) => Response.json({ jsonrpc: '2.0', id: 1, error: { code, message } }, init);
const tenBlocks = ({ blocks }) => blocks > 10 && refusal(-32600, 'The free plan allows a 10 block range.');

/** A node with one log in each block. `refuse` may answer a query in its place. */
function nodeThat(refuse) {
  const asked = [];
  const fetchFn = async (_url, { body }) => {
    const { id, params } = JSON.parse(body);
    const from = Number(params[0].fromBlock);
    const query = { from, blocks: Number(params[0].toBlock) - from + 1, nth: asked.length, at: Date.now() };
    asked.push(query);
    const refused = refuse(query);
    if (refused) return refused;
    const result = upTo(query.blocks).map((nth) => ({ blockNumber: numberToHex(from + nth - 1) }));
    return Response.json({ jsonrpc: '2.0', id, result });
  };
  return { asked, client: createClient({ transport: http('http://127.0.0.1', { fetchFn }) }) };
}

/** Moves the fake clock on until `work` has ended. */
async function finish(work) {
  let ended = false;
  const end = () => {
    ended = true;
  };
  work.then(end, end);
  while (!ended) {
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(50);
  }
  return work;
}

const read = (client, last) => finish(readLogs(client, FILTER, { fromBlock: 1n, toBlock: BigInt(last) }));

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

describe('the log reader', () => {
  it.each([
    ['a block range', () => refusal(-32602, 'range 400 exceeds limit of 10')],
    ['a count of results, under the code of a rate limit', () => refusal(-32005, 'more than 10 results')],
    ['status 413', () => new Response('', { status: 413 })],
    ['words that it does not know', () => refusal(-32000, 'no')],
  ])('finds a limit given as %s, and wastes few requests', async (_, refuse) => {
    const { client, asked } = nodeThat(({ blocks }) => blocks > 10 && refuse());
    expect(blocksOf(await read(client, 400))).toEqual(upTo(400));
    // Forty pages are the least possible. The other eight find the limit, and twice test whether it still holds.
    expect(asked).toHaveLength(48);
  });

  it.each([
    ['status 429', () => new Response('', { status: 429 })],
    ['code -32005', () => refusal(-32005, 'limit exceeded')],
    ['a rate limit in words', () => refusal(-32016, 'over rate limit')],
    ['a node that is behind', () => refusal(-32602, 'block range extends beyond current head block')],
    ['a lost connection', () => Promise.reject(new TypeError('fetch failed'))],
  ])('waits longer each time after %s, and keeps its page', async (_, refuse) => {
    const { client, asked } = nodeThat(({ nth }) => nth < 3 && refuse());
    expect(blocksOf(await read(client, 400))).toEqual(upTo(400));
    expect(asked.map(({ blocks }) => blocks)).toEqual([400, 400, 400, 400]);
    for (const [nth, least] of [250, 500, 1000].entries()) {
      expect(asked[nth + 1].at - asked[nth].at).toBeGreaterThanOrEqual(least);
    }
  });

  it('waits as long as the node asks', async () => {
    const slowDown = () => refusal(-32005, 'slow down', { status: 429, headers: { 'Retry-After': '7' } });
    const { client, asked } = nodeThat(({ nth }) => nth === 0 && slowDown());
    await read(client, 5);
    expect(asked[1].at - asked[0].at).toBeGreaterThanOrEqual(7000);
  });

  it('grows its page again after a crowded stretch of blocks', async () => {
    const { client, asked } = nodeThat((query) => query.from <= 100 && tenBlocks(query));
    expect(blocksOf(await read(client, 10_000))).toEqual(upTo(10_000));
    expect(asked.length).toBeLessThan(45);
  });

  it('stops within a budget of requests, and goes on from there', async () => {
    const { client, asked } = nodeThat(tenBlocks);
    const scan = new LogScan(client, FILTER, { fromBlock: 1n });
    expect(await scan.advance(400n, { requests: 30 })).toBe(false);
    expect(asked).toHaveLength(30);
    expect(blocksOf(scan.logs)).toEqual(upTo(Number(scan.nextBlock) - 1));
    expect(await scan.advance(400n, { requests: 30 })).toBe(true);
    expect(blocksOf(scan.logs)).toEqual(upTo(400));
  });

  it('keeps its place when its patience runs out', async () => {
    let down = true;
    const { client } = nodeThat(({ from }) => down && from > 20 && refusal(-32005, 'rate limit'));
    const scan = new LogScan(client, FILTER, { fromBlock: 1n, pageSize: 10n });
    await expect(finish(scan.advance(50n, { patience: 1000 }))).rejects.toThrow('rate limit');
    expect(scan.nextBlock).toBe(21n);
    down = false;
    await scan.advance(50n);
    expect(blocksOf(scan.logs)).toEqual(upTo(50));
  });

  it("remembers a node's limit from one scan to the next", async () => {
    const { client, asked } = nodeThat(tenBlocks);
    await read(client, 100);
    asked.length = 0;
    await read(client, 30);
    expect(asked.map(({ blocks }) => blocks)).toEqual([10, 10, 10]);
  });

  it.each([
    ['a wrong key', () => new Response('', { status: 401 })],
    ['a node that serves no logs', () => refusal(-32601, 'no such method')],
  ])('gives up at once on %s', async (_, refuse) => {
    const { client, asked } = nodeThat(refuse);
    await expect(read(client, 400)).rejects.toThrow();
    expect(asked).toHaveLength(1);
  });
});
