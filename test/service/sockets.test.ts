import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { CLOSE_FINAL, CLOSE_RETRY, PING, serviceUrls } from '../../src/protocol/messages.ts';
import { NEVER, onTurn, playHand, runService, SEEDED_WORKER } from './support/service.ts';

describe('sockets', () => {
  const service = runService({ main: SEEDED_WORKER });

  it('notices a drop without a close frame, and gives the seat back', async () => {
    const { table, players } = await service.deal();
    const [stayer, dropper] = players;
    const { hand } = dropper.view.play;
    dropper.socket.terminate();
    expect(await dropper.closed()).toBe(1006);
    const { seats } = await stayer.sees((view) => !view.seats[1]?.connected);
    expect(seats[1]?.leavesAt).toBeGreaterThan(NEVER);

    const back = await service.connect(table, dropper.token).resume();
    expect(back.view.play.hand).toEqual(hand);
    await stayer.sees((view) => view.seats[1]?.connected && view.seats[1].leavesAt === null);
    await playHand([stayer, back]);
  });

  it('completes a close that the browser begins, with or without a code', async () => {
    const table = await service.open();
    for (const code of [undefined, 1001]) {
      const client = await service.connect(table).watch();
      client.socket.close(code);
      expect(await client.closed()).not.toBe(1006);
    }
  });

  it('keeps a reloaded seat connected when its dead socket finally closes', async () => {
    const { table, players } = await service.deal();
    const [other, dead] = players;
    dead.socket.pause();
    const reloaded = await service.connect(table, dead.token).resume();
    await playHand([other, reloaded]);
    dead.socket.terminate();
    await playHand([other, reloaded]);
    const presence = other.all('view').map(({ view }) => view.seats[1]?.connected);
    expect(presence).toContain(true);
    expect(presence).not.toContain(false);
  });

  it('lets two tabs share a seat, and replaces the oldest of five', async () => {
    const { table, players } = await service.deal();
    const actor = await onTurn(players);
    const tabs = [];
    while (tabs.length < 3) tabs.push(await service.connect(table, actor.token).resume());
    await tabs[0].move('bet 1');
    await actor.sees((view) => view.play.hand?.pot === 300);
    await service.connect(table, actor.token).resume();
    expect(await actor.closed()).toBe(CLOSE_FINAL);
    expect(actor.messages.at(-1)).toMatchObject({ code: 'replaced' });
    for (const tab of tabs) await tab.resume();
  });

  it('stops at 50 sockets, but never locks out a seated player', async () => {
    const { table, players } = await service.deal(5);
    const watchers = [];
    while (watchers.length < 45) watchers.push(await service.connect(table).watch());
    const extra = service.connect(table);
    expect(await extra.ask({ type: 'hello' }, 'error')).toMatchObject({
      code: 'too-many-sockets',
      message: 'A table has at most 50 connections.',
    });
    expect(await extra.closed()).toBe(CLOSE_FINAL);
    expect(extra.messages).toHaveLength(1);

    const mutes = [];
    while (mutes.length < 50) {
      const mute = service.connect(table);
      await mute.send(PING);
      mutes.push(mute);
    }
    const tab = await service.connect(table, players[0].token).resume();
    expect(tab.view.you?.seat).toBe(0);
    expect(await watchers[44].closed()).toBe(CLOSE_FINAL);
    expect(await mutes[0].closed()).toBe(CLOSE_RETRY);

    const refused = service.connect(table);
    expect(await refused.sit('Sixth')).toMatchObject({ code: 'seat-taken' });
    expect(await refused.closed()).toBe(CLOSE_FINAL);
    await watchers[43].watch();
  });

  it('lets a newcomer look and sit down at an empty table, however many watchers come from another address', async () => {
    const table = await service.open();
    const crowd = [];
    const addWatchers = async (count: number) => {
      for (let added = 0; added < count; added++)
        crowd.push(await service.connect(table, undefined, '192.0.2.1').watch());
    };
    await addWatchers(50);
    const newcomer = await service.connect(table, undefined, '192.0.2.2').watch();
    expect(await crowd[0].closed()).toBe(CLOSE_FINAL);
    await addWatchers(51);
    expect(await newcomer.sit('Newcomer')).toMatchObject({ ok: true });
    expect(await service.connect(table).sit('Direct')).toMatchObject({ ok: true });
    await vi.waitFor(() => expect(crowd.filter(({ closeCode }) => closeCode === null)).toHaveLength(48), 30_000);
  });

  it('carries on after hibernating, with each socket still in its seat', async () => {
    const { table, players } = await service.deal();
    const watcher = await service.connect(table).watch();
    const builtAt = async () => (await fetch(`${serviceUrls(service.url).log(table)}?built`)).json();
    const first = await builtAt();
    // workerd evicts an object that has been idle for ten seconds, and asking ends the idleness.
    do await delay(11_000);
    while ((await builtAt()) === first);
    await playHand(players);
    await watcher.sees((view) => view.logged === 1);
    expect(watcher.all('view').filter(({ view }) => view.you)).toEqual([]);
    expect(players.map(({ view }) => view.you?.seat)).toEqual([0, 1]);
  });
});

describe('a socket whose other end has vanished', () => {
  const service = runService({ timing: { silence: 3000, absence: 1 } });

  it('is dropped and its seat paid, while one that pings stays', async () => {
    const table = await service.open();
    const pinger = await service.connect(table).watch();
    const pings = setInterval(() => pinger.socket.send(PING), 100);
    const silent = service.connect(table);
    await silent.sit('Silent', 700);
    await pinger.sees((view) => view.status === 'closed').finally(() => clearInterval(pings));
    expect(await silent.closed()).toBe(CLOSE_RETRY);
    const { cashOut } = await service.connect(table).ask({ type: 'hello', token: silent.token }, 'cash-out');
    expect(cashOut).toMatchObject({ amount: 700, reason: 'absent' });
  });
});
