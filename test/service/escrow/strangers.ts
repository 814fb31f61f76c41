import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { readTable } from '../../../src/chain/escrow/read.ts';
import { serviceUrls } from '../../../src/protocol/messages.ts';
import { claimSeats, openEscrowed, playHand } from '../../support/escrow-player.ts';
import { randomWord } from '../../support/table-client.ts';
import { casino } from './support/casino.ts';

const { link } = casino;
const requestsAbout = ({ at }) => link.requests.filter((request) => request.includes(at.table.slice(2))).length;

/** One person and Riemann at a new table. */
async function soloTable() {
  const [player] = await casino.buySeats(1);
  await claimSeats([player]);
  await player.changeRiemann(4);
  return player;
}

async function refusedHand(player) {
  const { escrow } = (await player.sees(({ problem }) => problem?.code === 'budget')).play;
  return [escrow.nextHand, escrow.problem.message];
}

describe('a table that nobody sits at', () => {
  it('costs no gas and no polling until a wallet with jbits asks for a seat, nor once that has lapsed', async () => {
    const ann = casino.visitor(await openEscrowed(casino.url));
    expect(await ann.invite()).toMatchObject({ code: 'no-jbits' });
    await ann.client.send({ type: 'sync' });
    expect(await ann.claim(ann.key, 0)).toMatchObject({ code: 'not-ready' });
    expect(ann.escrow).toMatchObject({ status: 'open', chain: await readTable(casino.devnet.client, ann.at) });
    // Another table's hand takes long enough for any poll to show.
    await casino.close(await casino.deal());
    expect(requestsAbout(ann)).toBe(0);

    await ann.prepare();
    expect(await readTable(casino.devnet.client, ann.at)).toMatchObject({ phase: 'between-hands' });
    await casino.skipAnHour();
    await ann.claim();
    const asked = requestsAbout(ann);
    await ann.claim();
    await casino.close(await casino.deal());
    expect(requestsAbout(ann)).toBe(asked);
    expect(await ann.invite()).toHaveProperty('signature');
  });

  it('is opened only within the share of the wallet that is named and of the address that asks', async () => {
    await casino.forgetSpending({ dealsPerDay: 100 });
    const ann = casino.visitor(await openEscrowed(casino.url));
    await ann.prepare();
    const ask = async (from: string) => {
      const asker = Object.assign(casino.visitor(await openEscrowed(casino.url), from), { wallet: ann.wallet });
      return (await asker.invite()).message ?? 'invited';
    };
    const askSixTimes = async (from: string) => [
      ...(await Promise.all([0, 1, 2, 3].map(() => ask(from)))),
      await ask(from),
      await ask(from),
    ];
    const invited = (count: number) => Array(count).fill('invited');
    expect(await askSixTimes('192.0.2.1')).toEqual([
      ...invited(5),
      expect.stringContaining('Your address has opened its 5'),
    ]);
    expect(await askSixTimes('192.0.2.2')).toEqual([
      ...invited(4),
      ...Array(2).fill(expect.stringContaining('This wallet has opened its 10')),
    ]);
    expect(link.seen.map(({ name }) => name)).toEqual(Array(10).fill('openTable'));
    await casino.skipAnHour();
  });
});

describe('the day’s budget', () => {
  it('has a share for each wallet and table, and keeps some back for hands between people', async () => {
    await casino.forgetSpending({ dealsPerDay: 10, reservedDeals: 7, dealsPerWallet: 2, dealsPerTable: 4 });
    const ann = await soloTable();
    for (const hand of [1, 2]) await ann.play(hand, () => 'fold');
    expect(await refusedHand(ann)).toEqual([3, expect.stringContaining('Each wallet here has had its 2 hands')]);

    const bo = await soloTable();
    await bo.play(1, () => 'fold');
    expect(await refusedHand(bo)).toEqual([2, expect.stringContaining('two people or more')]);

    // Ann's share is spent, but that does not stop those who join her.
    const cy = await casino.visitor(ann.table).buy();
    await claimSeats([cy]);
    for (const hand of [3, 4]) await playHand([ann, cy], hand, () => 'fold');
    await ann.sees(({ last }) => last.number === 4);
    expect(await refusedHand(ann)).toEqual([5, expect.stringContaining('This table has had its 4 hands')]);
    await Promise.all([casino.close([ann, cy]), casino.close([bo])]);
  });

  it('lets one player add and remove Riemann only so often', async () => {
    await casino.forgetSpending({ dealsPerDay: 100 });
    const [ann] = await casino.buySeats(1);
    await claimSeats([ann]);
    await ann.command({ type: 'sit-out' });
    for (let changes = 1; changes <= 10; changes++) {
      expect(await ann.changeRiemann(changes % 2 ? 4 : null)).toMatchObject({ ok: true });
      await ann.sees(({ chain }) => chain.riemannNonce === changes);
    }
    expect(await ann.changeRiemann(4)).toMatchObject({ code: 'budget', message: expect.stringContaining('10 times') });
    await casino.close([ann]);
  });
});

/** From one address, asks for every route and says everything on many sockets, within the limits and beyond them. */
function flood(url: string, target: string) {
  const urls = serviceUrls(url);
  const headers = { 'cf-connecting-ip': '192.0.2.66' };
  const [own, met] = [[target], new Set<string>()];
  let running = true;
  const wallet = randomWord().slice(0, 42);
  const signature = `${randomWord()}${randomWord().slice(2)}1b`;
  const messages = (id: string) => [
    { type: 'invite', id, wallet },
    { type: 'challenge' },
    { type: 'claim', id: `${id}c`, seat: 0, token: randomWord(), name: 'Mallory', signature },
    { type: 'sync' },
    { type: 'move', id, at: 0, move: 'fold', signature },
    { type: 'chat', id, text: 'x'.repeat(200) },
    { type: 'close', id, owner: randomWord() },
    { type: 'sit', id, token: randomWord(), name: 'x'.repeat(3000), amount: 0 },
  ];

  async function request(round: number) {
    const post = (body: string) => fetch(urls.open, { method: 'POST', headers, body });
    const replies = [
      post(JSON.stringify({ game: 'poker', escrowed: round % 4 > 0 })),
      post('x'.repeat(5000)),
      ...[url, `${url}/health`, urls.log(target), urls.log(randomWord().slice(-32))].map((to) =>
        fetch(to, { headers }),
      ),
    ];
    for (const reply of await Promise.all(replies)) {
      const { id, code } = await reply.json();
      if (id) own.push(id);
      met.add(code);
    }
  }

  async function talk(round: number) {
    const table = [target, target, own[round % own.length], randomWord().slice(-32)][round % 4];
    const socket = new WebSocket(urls.socket(table), { headers });
    const closed = new Promise((resolve) => socket.on('close', resolve).on('error', resolve));
    socket.on('message', (data) => {
      const { code, message } = JSON.parse(String(data));
      met.add(/too many seats/.test(message) ? 'too-many-seats' : code);
    });
    socket.on('open', () => {
      // Every fifth socket says more in a second than it may, and every seventh says too much at once.
      const batches = Array.from({ length: round % 5 === 0 ? 3 : 2 }, (_, batch) => messages(`${round}.${batch}`));
      for (const message of [{ type: 'hello' }, ...batches.flat()]) socket.send(JSON.stringify(message));
      if (round % 7 === 0) socket.send('x'.repeat(5000));
    });
    await Promise.race([closed, new Promise((resolve) => socket.on('message', resolve))]);
    return socket;
  }

  const sockets: WebSocket[] = [];
  const loops = [
    request,
    async (round: number) => sockets.push(...(await Promise.all([0, 1, 2, 3].map((one) => talk(4 * round + one))))),
  ].map(async (step) => {
    for (let round = 0; running; round++) await Promise.all([step(round), delay(20)]);
  });
  return {
    met,
    own,
    async stop() {
      running = false;
      await Promise.all(loops);
      for (const socket of sockets) socket.terminate();
    },
  };
}

/** The bytes of each table's database, with its write-ahead log. */
function databases(): Map<string, number> {
  const folder = join(casino.service.storage, 'replay-tables-TableObject');
  const sizeOf = (file: string) => statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0;
  const files = readdirSync(folder).filter((file) => file.endsWith('.sqlite'));
  return new Map(files.map((file) => [file, sizeOf(file) + sizeOf(`${file}-wal`)]));
}

describe('a flood from one address', () => {
  it('does not keep an honest table from opening, dealing and settling, and stores and spends little', async () => {
    await casino.restart({}, { openingsPerMinute: 20, vars: { TABLES_PER_DAY: 25 } });
    const before = databases();
    const table = await openEscrowed(casino.url);
    const flooder = flood(casino.url, table);
    try {
      const limits = [
        'too-many-tables',
        'too-large',
        'too-fast',
        'too-many-sockets',
        'too-many-seats',
        'no-table',
        'no-jbits',
      ];
      await expect.poll(() => limits.filter((code) => !flooder.met.has(code)), { timeout: 200_000 }).toEqual([]);
      const players = ['192.0.2.1', '192.0.2.2'].map((address) => casino.visitor(table, address));
      for (const player of players) await player.buy();
      await claimSeats(players);
      await playHand(players, 1);
      await players[0].sees(({ last }) => last?.outcome === 'settled');
      await casino.close(players);
    } finally {
      await flooder.stop();
    }
    const added = [...databases()].filter(([file]) => !before.has(file) && file !== 'metadata.sqlite');
    const sizes = added.map(([, bytes]) => bytes).sort((a, b) => b - a);
    expect(added).toHaveLength(flooder.own.length);
    expect(sizes.length).toBeLessThanOrEqual(1 + 25);
    // While a table is awake SQLite lets its log grow to 4 MB. One that was only opened has no such log.
    expect(sizes[0]).toBeLessThan(5 * 2 ** 20);
    expect(sizes.at(-1)).toBeLessThan(32 * 2 ** 10);
    expect([...new Set(link.seen.map(({ nonce }) => nonce))]).toHaveLength(5);
  });
});
