import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { CLOSE_FINAL, serviceUrls } from '../../src/protocol/messages.ts';
import { verifyPokerLog } from '../../src/sdk/poker/verify.ts';
import { fetchLog } from '../support/table-client.ts';
import { playHand, runService } from './support/service.ts';

const post = (url: string, body: string, headers = {}) =>
  fetch(serviceUrls(url).open, { method: 'POST', body, headers });

function firstMessage(url: string, origin?: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    new WebSocket(url, { origin }).on('error', reject).on('message', (data) => resolve(JSON.parse(String(data))));
  });
}

describe('the Worker', () => {
  const service = runService();

  it('listens on loopback and says what it is', async () => {
    expect(service.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const about = await (await fetch(service.url)).json();
    expect(about).toEqual({ service: 'replay-casino/tables', version: 1, games: ['poker', 'blackjack'] });
  });

  it('opens each table under 128 fresh random bits, for anyone to watch', async () => {
    const ids = [await service.open(), await service.open()];
    for (const id of ids) expect(id).toMatch(/^[0-9a-f]{32}$/);
    expect(ids[0]).not.toBe(ids[1]);
    const { view } = await service.connect(ids[0]).watch();
    expect(view).toMatchObject({ game: 'poker', status: 'open', you: null, seats: [null, null, null, null, null] });
    expect(readdirSync(service.storage)).toContain('replay-tables-TableObject');
  });

  it.each([
    ['', 400, 'it is not JSON'],
    ['{"game":"roulette"}', 400, 'must be poker or blackjack'],
    [JSON.stringify({ game: 'poker', padding: 'x'.repeat(4096) }), 413, 'at most 4096 bytes'],
  ])('refuses to open a table for a bad body (%#)', async (body, status, cause) => {
    const response = await post(service.url, body);
    expect(response.status).toBe(status);
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect((await response.json()).message).toContain(cause);
  });

  it('names what is wrong with an address', async () => {
    const table = await service.open();
    for (const [path, status, code] of [
      ['/tables', 404, 'not-found'],
      ['/v1/tables', 405, 'method'],
      [`/v2/tables/${table}/log`, 404, 'version'],
      [`/v1/tables/${table}/socket`, 400, 'malformed'],
      [`/v1/tables/${table}/log?skip=-1`, 400, 'malformed'],
      [`/v1/tables/${'0'.repeat(32)}/log`, 404, 'no-table'],
    ] as const) {
      const response = await fetch(service.url + path);
      expect([path, response.status, (await response.json()).code]).toEqual([path, status, code]);
    }
    const socket = serviceUrls(service.url).socket(table).replace('/v1/', '/v2/');
    expect(await firstMessage(socket)).toMatchObject({ type: 'error', code: 'version' });
  });

  it.each(['f'.repeat(32), 'short'])('never makes a table out of the link %s', async (id) => {
    for (const client of [service.connect(id), service.connect(id)]) {
      expect(await client.closed()).toBe(CLOSE_FINAL);
      expect(client.messages).toMatchObject([{ type: 'error', code: 'no-table' }]);
    }
  });

  it('answers a preflight', async () => {
    const { status, headers } = await fetch(serviceUrls(service.url).open, { method: 'OPTIONS' });
    expect([status, headers.get('access-control-allow-headers')]).toEqual([204, 'content-type']);
  });

  it('serves the finished hands as a log that verifies, whole or in part', async () => {
    const { table, players } = await service.deal(3);
    expect(await fetchLog(service.url, table)).toEqual({ format: 'replay-casino/poker-log', version: 1, entries: [] });
    await playHand(players);
    await playHand(players);
    const log = await fetchLog(service.url, table);
    expect(log.entries).toEqual(players[0].all('entry').map(({ entry }) => entry));
    expect(verifyPokerLog(log)).toMatchObject({ ok: true, subject: 'Poker log, hands 1 to 2' });
    expect((await fetchLog(service.url, table, 1)).entries).toEqual(log.entries.slice(1));
    expect((await fetchLog(service.url, table, 9)).entries).toEqual([]);
    const late = await service.connect(table).watch();
    expect(late.messages[0]).toEqual({ type: 'entry', index: 1, entry: log.entries[1] });
  });
});

describe('a Worker with limits', () => {
  const service = runService({ openingsPerMinute: 3, allowedOrigins: ['https://site.example'] });

  it('serves only the sites that it lists', async () => {
    const body = '{"game":"poker"}';
    const { id } = await (await post(service.url, body, { origin: 'https://site.example' })).json();
    const origin = 'https://other.example';
    expect((await post(service.url, body, { origin })).status).toBe(403);
    expect(await firstMessage(serviceUrls(service.url).socket(id), origin)).toMatchObject({ code: 'origin' });
  });

  it('limits how fast tables are opened', async () => {
    // Seven tries pass the limit even if the minute turns in between.
    const responses = [];
    for (let tries = 0; tries < 7; tries++) responses.push(await post(service.url, '{"game":"poker"}'));
    const refused = responses.find(({ status }) => status === 429);
    expect(refused?.headers.get('retry-after')).toBe('60');
    expect(await refused?.json()).toMatchObject({ code: 'too-many-tables' });
  });
});
