import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { CLOSE_FINAL, serviceUrls } from '../../src/protocol/messages.ts';
import { fetchLog } from '../support/table-client.ts';
import { runService } from './support/service.ts';

describe('the turn clock', () => {
  const service = runService({ timing: { turn: 1500 } });

  it('runs out with no message to wake the table, and the seats then sit out', async () => {
    const { players } = await service.deal();
    const { turn } = players[0].all('view').find(({ view }) => view.turn)?.view ?? {};
    expect(turn?.endsAt).toBe(Number(turn?.startedAt) + 1500);
    const { seats, dealsAt } = await players[0].sees((view) => view.logged === 1);
    expect((await players[0].first('entry')).entry).toMatchObject({ record: { actions: Array(6).fill('away') } });
    expect([seats[0]?.sittingOut, seats[1]?.sittingOut, dealsAt]).toEqual([true, true, null]);
    for (const player of players) await player.command({ type: 'sit-in' });
    await players[0].sees((view) => view.round === 2);
  });

  it('is honoured when it ran out while the service was dead, and the next seat gets a whole turn', async () => {
    const { table, players } = await service.deal();
    const { at, turn } = players[1].view;
    await service.kill();
    await delay(Number(turn?.endsAt) + 1500 - Date.now());
    const restarted = Date.now();
    await service.start();
    const late = await service.connect(table, players[1].token).resume();
    expect(await late.command({ type: 'move', at, move: 'bet 8' })).toMatchObject({ code: 'stale' });
    await late.sees((view) => view.logged === 1);
    expect((await fetchLog(service.url, table)).entries[0].record.actions[0]).toBe('away');
    expect(late.all('view').at(-1)?.now).toBeGreaterThanOrEqual(restarted + 1500);
  });
});

describe('an alarm that is overdue at a restart', () => {
  const service = runService({ timing: { turn: 1000 } });

  it('rings by itself', async () => {
    const { table } = await service.deal();
    await service.kill();
    await delay(1000);
    await service.start();
    // A request would wake the table too, so its files are watched instead.
    await expect.poll(() => service.storedText(), { timeout: 60_000 }).toContain('"logged":1');
    expect((await fetchLog(service.url, table)).entries).toHaveLength(1);
  });
});

describe('the wait for random bytes', () => {
  const service = runService({ timing: { contribution: 500 } });

  it('ends, and a seat that sent none is not dealt in', async () => {
    const table = await service.open();
    const players = [0, 1, 2].map(() => service.connect(table));
    players[0].contributes = false;
    for (const [seat, player] of players.entries()) await player.sit(`Player ${seat}`);
    const announced = players[0].all('view')[0].view.nextSaltHash;
    const { seats, deck } = await players[0].sees((view) => view.turn);
    expect(seats.map((seat) => seat?.inRound).slice(0, 3)).toEqual([false, true, true]);
    expect(deck?.saltHash).toBe(announced);
  });
});

describe('absence and retention', () => {
  const service = runService({ timing: { absence: 300, retention: 4000 } });

  it('counts being disconnected or sitting out as leaving, then deletes the table for good', async () => {
    const { table, players } = await service.deal();
    const [sitter, dropper] = players;
    await sitter.command({ type: 'sit-out' });
    dropper.socket.terminate();
    await sitter.sees((view) => view.turn?.seat === 0);
    await sitter.move('fold');
    expect((await sitter.first('cash-out')).cashOut).toMatchObject({ amount: 900, reason: 'absent' });
    const { cashOut } = await service.connect(table).ask({ type: 'hello', token: dropper.token }, 'cash-out');
    expect(cashOut).toMatchObject({ amount: 1100, reason: 'absent' });

    expect(service.storedText()).toContain('Player 0');
    expect(await sitter.closed()).toBe(CLOSE_FINAL);
    expect(sitter.messages.at(-1)).toMatchObject({ code: 'no-table' });
    await expect.poll(() => service.storedText().includes('Player 0'), { timeout: 60_000 }).toBe(false);
    await service.kill();
    await service.start();
    expect((await fetch(serviceUrls(service.url).log(table))).status).toBe(404);
    expect(await service.connect(table).first('error')).toMatchObject({ code: 'no-table' });
  });

  it('deletes a table where nobody ever sat', async () => {
    const watcher = service.connect(await service.open());
    expect(await watcher.first('error')).toMatchObject({ code: 'no-table' });
  });
});
