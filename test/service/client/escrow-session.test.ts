import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { EscrowSession } from '../../../src/client/escrow/session.ts';
import { seatedTables } from '../../../src/client/escrow/storage.ts';
import { startDevnet } from '../../../src/devnet/devnet.ts';
import { startEscrow } from '../../../src/devnet/escrow/deploy.ts';
import { memoryStorage, nodeDeps, stateWhen } from '../../support/client-deps.ts';
import { openTable } from '../../support/table-client.ts';
import { Service } from '../support/service.ts';

let devnet;
let service;
let config;
const sessions = [];

beforeAll(async () => {
  devnet = await startDevnet();
  const { dealer } = await startEscrow(devnet);
  config = { rpc: devnet.url, deployment: dealer.deployment, local: true };
  service = new Service({ dealer: { ...dealer, idlePoll: 300 } });
  await service.start();
});
afterEach(() => {
  for (const session of sessions.splice(0)) session.stop();
});
afterAll(async () => {
  await service.stop();
  await devnet.stop();
});

function visit(address, deps) {
  sessions.push(new EscrowSession(address, config, deps));
  return sessions.at(-1);
}

async function sit(table, name, deps = nodeDeps()) {
  const session = visit({ service: service.url, table }, deps);
  await session.wallets.connect(session.state.get().wallet.offers[0]);
  await session.walletActions.claimJbits();
  await stateWhen(session, ({ view }) => view?.play.escrow.status === 'open');
  await session.walletActions.sit(name, 500);
  await stateWhen(session, ({ view, own }) => view.you && own?.hasKey);
  return session;
}

/** Waits until the dealer has answered, and returns the refusal if there was one. */
async function refusalOf(session, act) {
  act(session.seatActions);
  return (await stateWhen(session.seatActions, ({ busy }) => !busy)).refusal;
}

test('two sessions sign a hand, check its settlement, and leave with their jbits', async () => {
  const table = await openTable(service.url, 'poker', true);
  const deps = nodeDeps();
  const ann = await sit(table, 'Ann', deps);
  expect(seatedTables(deps.storage)).toEqual([table]);
  await expect(ann.walletActions.topUp(0)).rejects.toThrow('more than 0');
  await expect(ann.walletActions.topUp(9600)).rejects.toThrow('room for 95.00 more');
  await expect(ann.walletActions.topUp(400)).rejects.toThrow('this wallet has 3.00');
  const toppingUp = ann.walletActions.topUp(100);
  await expect(ann.walletActions.leave()).rejects.toThrow('still busy');
  await toppingUp;

  // Bob's dealer logs every stack as a jbit higher than it was.
  const { openSocket } = nodeDeps();
  const inflate = (text) => {
    const message = JSON.parse(text);
    for (const part of message.type === 'entry' ? [message.entry.record, message.entry.result] : []) {
      part.stacks = part.stacks.map((stack) => stack && stack + 100);
    }
    return JSON.stringify(message);
  };
  const bob = await sit(table, 'Bob', {
    ...nodeDeps(),
    openSocket: (url, events) => openSocket(url, { ...events, received: (text) => events.received(inflate(text)) }),
  });
  const players = [ann, bob];
  const [{ view }] = await Promise.all(players.map((player) => stateWhen(player, ({ view }) => view.turn)));
  const loser = view.turn.seat;
  for (const player of players) await refusalOf(player, (seat) => seat.command('sit-out'));
  expect(await refusalOf(players[loser], (seat) => seat.move('call'))).toBe('There is no bet to call.');
  expect(await refusalOf(players[loser], (seat) => seat.move('fold'))).toBeUndefined();

  const { reports } = await stateWhen(ann, ({ chain, entries }) => chain.hands.get(1)?.settled && entries[0]);
  expect(reports.get(1).ok).toBe(true);
  expect(reports.get(1).checks.map(({ name }) => name)).toContain('Hand 1: settlement');
  const { failure } = await stateWhen(bob, (state) => state.failure);
  expect(failure.detail).toContain('The chain settled another hand');
  bob.dismiss(failure);
  expect(bob.state.get().failure).toBeUndefined();

  expect(await refusalOf(bob, (seat) => seat.command('close'))).toMatch(/clos/);
  expect(await refusalOf(bob, (seat) => seat.changeRiemann(4))).toBeUndefined();
  await stateWhen(bob, ({ chain, view }) => chain.table.riemann && view.play.escrow.chain.riemann);
  expect(await refusalOf(bob, (seat) => seat.changeRiemann(null))).toBeUndefined();
  await stateWhen(bob, ({ chain }) => !chain.table.riemann);

  await bob.walletActions.leave();
  expect(await refusalOf(ann, (seat) => seat.command('leave'))).toBeUndefined();
  const ends = await Promise.all(players.map((player) => stateWhen(player, ({ own, view }) => !own && !view.you)));
  expect([ends[loser].chain.funds.balance, ends[1 - loser].chain.funds.balance]).toEqual([700, 900]);
  expect(seatedTables(deps.storage)).toEqual([]);
  await expect(ann.walletActions.topUp(100)).rejects.toThrow('no seat');
});

test('a wallet that has lost its key takes its seat over, and with no dealer voids the hand and leaves', async () => {
  const table = await openTable(service.url, 'poker', true);
  const deps = nodeDeps();
  const first = await sit(table, 'Ann', deps);
  await refusalOf(first, (seat) => seat.changeRiemann(4));
  await stateWhen(first, ({ view }) => view.turn?.seat === 0);
  first.stop();

  const kept = deps.storage.keys().filter((name) => !name.includes(table));
  const storage = memoryStorage(Object.fromEntries(kept.map((name) => [name, JSON.parse(deps.storage.getItem(name))])));
  const second = visit({ service: service.url, table }, { ...deps, storage });
  const { own } = await stateWhen(second, (state) => state.own && state.view);
  expect(own).toMatchObject({ seat: 0, hasKey: false, dealtIn: true });
  await second.walletActions.takeOver(0, 'Ann');
  expect(second.state.get().view.you.seat).toBe(0);
  second.stop();

  const alone = visit({ table }, { ...deps, storage });
  expect(await refusalOf(alone, (seat) => seat.command('leave'))).toContain('cannot be reached');
  await service.kill();
  await devnet.client.increaseTime({ seconds: 3600 });
  await devnet.client.mine({ blocks: 1 });
  await alone.walletActions.voidHand(1);
  await alone.walletActions.replaceKey('Ann');
  expect(alone.state.get().own).toMatchObject({ hasKey: true, stack: 500 });
  await alone.walletActions.leave();
  expect(alone.state.get().own).toBeUndefined();
  await service.start();
});
