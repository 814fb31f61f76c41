import { expect, it } from 'vitest';
import { CLOSE_FINAL, CLOSE_RETRY, PING, PONG, serviceUrls } from '../../src/protocol/messages.ts';
import { toPokerStars } from '../../src/sdk/poker/pokerstars/log.ts';
import { parsePokerLog } from '../../src/sdk/poker/verify.ts';
import { fetchLog, randomWord, type TableClient } from '../support/table-client.ts';
import { onTurn, playHand, runService } from './support/service.ts';

const service = runService();

/** Runs `abuse` beside a hand in play, and shows that a bystander is sent nothing and that the hand goes on. */
async function undisturbed(abuse: (at: { table: string; actor: TableClient; other: TableClient }) => Promise<void>) {
  const { table, players } = await service.deal();
  const actor = await onTurn(players);
  const bystander = await service.connect(table).watch();
  await abuse({ table, actor, other: players.find((player) => player !== actor) as TableClient });
  await bystander.watch();
  const [before, ...since] = bystander.messages;
  expect(since).toEqual([{ ...before, now: expect.any(Number) }]);
  await playHand(players);
}

it('names the cause of each malformed message', () =>
  undisturbed(async ({ actor }) => {
    for (const [message, cause] of [
      ['{"type":', 'it is not JSON'],
      ['null', 'Bad message'],
      ['['.repeat(2000) + ']'.repeat(2000), 'Bad message'],
      [Buffer.from('{"type":"hello"}'), 'must be text'],
      [{ type: 'deal-me-aces' }, '"type" is wrong'],
      [{ type: 'move', at: 1, move: 'check' }, '"id" is missing'],
      [{ type: 'move', id: 'a', move: 'check' }, '"at" is missing'],
      [{ type: 'leave', id: 'two words' }, '"id" is wrong'],
      [{ type: 'top-up', id: 'a', amount: '5' }, '"amount" is wrong'],
      [{ type: 'hello', token: '0x12' }, '64 hex digits'],
    ] as const) {
      expect(await actor.ask(message, 'error')).toMatchObject({
        code: 'malformed',
        message: expect.stringContaining(cause),
      });
    }
  }));

it('refuses moves that are out of turn, stale, illegal or a watcher’s', () =>
  undisturbed(async ({ table, actor, other }) => {
    const { at } = actor.view;
    expect(await other.move('check')).toMatchObject({ ok: false, code: 'out-of-turn' });
    expect(await actor.command({ type: 'move', at: at - 1, move: 'check' })).toMatchObject({ code: 'stale' });
    for (const move of [
      'call',
      'bet 3',
      'draw',
      'away',
      'add-riemann',
      7,
      { kind: 'away' },
      { kind: 'bet', size: 3 },
    ]) {
      expect(await actor.move(move)).toMatchObject({ ok: false, code: 'illegal' });
    }
    expect(await actor.command({ type: 'top-up', amount: 100 })).toMatchObject({ code: 'in-round' });
    expect(await actor.command({ type: 'close' })).toMatchObject({ code: 'not-host' });
    const bytes = { type: 'contribute', saltHash: randomWord(), bytes: randomWord() };
    expect(await actor.ask(bytes, 'error')).toMatchObject({ code: 'stale' });
    expect(await actor.ask({ type: 'collected' }, 'error')).toMatchObject({ code: 'stale' });
    for (const stranger of [service.connect(table), await service.connect(table).watch()]) {
      const error = await stranger.ask({ type: 'move', id: 'w', at, move: 'fold' }, 'error');
      expect(error).toMatchObject({ code: 'not-seated', id: 'w' });
    }
  }));

it('closes a socket with a wrong token, and sends it nothing further', () =>
  undisturbed(async ({ table }) => {
    const stranger = service.connect(table);
    await stranger.send({ type: 'hello', token: randomWord() });
    stranger.socket.send('{"type":"hello"}');
    expect(await stranger.closed()).toBe(CLOSE_FINAL);
    expect(stranger.messages).toMatchObject([{ type: 'error', code: 'wrong-token' }]);
  }));

it('takes 4 KB in a message and not a byte more', () =>
  undisturbed(async ({ table }) => {
    const client = service.connect(table);
    await client.ask('{"type":"hello"}'.padEnd(4096), 'view');
    for (const message of ['{"type":"hello"}'.padEnd(4097), 'é'.repeat(2049), 'x'.repeat(500_000)]) {
      const sender = service.connect(table);
      expect(await sender.ask(message, 'error')).toMatchObject({ message: expect.stringContaining('4 KB') });
      expect(await sender.closed()).toBe(CLOSE_RETRY);
    }
  }));

it('takes 20 messages in a second and cuts off a flood', () =>
  undisturbed(async ({ table }) => {
    const client = await service.connect(table).watch();
    for (let count = 0; count < 200; count++) client.socket.send('{"type":"hello"}');
    expect(await client.closed()).toBe(CLOSE_RETRY);
    expect(client.all('view').length).toBeGreaterThanOrEqual(20);
    expect(client.messages.at(-1)).toMatchObject({ code: 'too-fast', message: expect.stringContaining('20 messages') });
  }));

it('gives a repeat the same answer and changes nothing, from any socket of the seat', async () => {
  const { table, players } = await service.deal();
  const actor = await onTurn(players);
  const bet = { type: 'move', id: 'bet', at: actor.view.at, move: 'bet 2' };
  const early = { type: 'move', id: 'early', at: actor.view.at + 1, move: 'check' };
  const answers = [await actor.command(early), await actor.command(bet)];
  expect(answers).toMatchObject([{ code: 'stale' }, { ok: true }]);

  const tab = await service.connect(table, actor.token).resume();
  const before = tab.view;
  expect([await tab.command(early), await tab.command(bet)]).toEqual(answers);
  expect(await tab.ask({ ...bet, move: 'bet 4' }, 'error')).toMatchObject({ code: 'id-reused', id: 'bet' });
  expect((await tab.resume()).view).toEqual(before);
  expect(before.play.hand?.pot).toBe(400);

  // Ids belong to their seat, so nobody can spoil another's.
  expect(await (await onTurn(players)).command({ ...bet, at: before.at, move: 'call' })).toMatchObject({ ok: true });
});

it('answers a ping', async () => {
  const client = service.connect(await service.open());
  await client.send(PING);
  expect(await client.until(() => client.frames[0])).toBe(PONG);
});

it('keeps names as text, up to 24 characters', async () => {
  const table = await service.open();
  const refusal = await service.connect(table).sit('x'.repeat(25));
  expect(refusal).toMatchObject({ code: 'bad-name', message: 'A name has at most 24 characters.' });
  const players = [service.connect(table), service.connect(table)];
  await players[0].sit('<img src=x>');
  await players[1].sit('=1+1');
  await playHand(players);
  const { headers } = await fetch(serviceUrls(service.url).log(table));
  expect(headers.get('content-type')).toContain('application/json');
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  const entries = parsePokerLog(await fetchLog(service.url, table));
  expect(entries[0].players.map((player) => player?.name).slice(0, 2)).toEqual(['<img src=x>', '=1+1']);
  expect(toPokerStars(entries)).toContain('\n1_1: checks\nimg_src_x: checks\n');
});
