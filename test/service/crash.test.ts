import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { sum } from '../../src/sdk/poker/seats.ts';
import { parsePokerLog, verifyPokerLog } from '../../src/sdk/poker/verify.ts';
import { seededRandom } from '../../src/studies/random.ts';
import { fetchLog } from '../support/table-client.ts';
import { runService } from './support/service.ts';
import { StubbornPlayer } from './support/stubborn-player.ts';

const KILLS = 12;
const service = runService({ timing: { pause: 20, contribution: 200 } });

it('loses no acknowledged action, applies none twice and keeps every jbit, through SIGKILLs and closed tabs', async () => {
  const random = seededRandom(6, 'kills');
  let restart = Promise.resolve();
  const tables = await Promise.all(
    [0, 1, 2].map(async (index) => ({
      id: await service.open(),
      // Two stay put, so that the table never empties.
      players: [0, 1, 2, 3].map((seat) => new StubbornPlayer(seededRandom(index, `seat ${seat}`), seat > 1)),
    })),
  );
  const everyone = tables.flatMap(({ players }) => players);
  const playing = Promise.all(
    tables.flatMap(({ id, players }) =>
      players.map((player) => player.run(() => restart.then(() => service.connect(id)))),
    ),
  );
  const moveCount = () => sum(everyone.map(({ moves }) => moves.length));

  for (let kill = 0; kill < KILLS; kill++) {
    const goal = moveCount() + 20 + random.below(60);
    while (moveCount() < goal) await Promise.race([playing, delay(5)]);
    await delay(random.below(20));
    // The last kill falls among the cash-outs.
    if (kill === KILLS - 1) for (const player of everyone) player.goingHome = true;
    restart = delay(kill === KILLS - 1 ? 10 : 0).then(async () => {
      await service.kill();
      await service.start();
    });
    await restart;
  }
  await playing;
  expect(sum(everyone.map(({ retries }) => retries))).toBeGreaterThan(KILLS);

  for (const { id, players } of tables) {
    const log = await fetchLog(service.url, id);
    expect(verifyPokerLog(log).checks.filter(({ ok }) => !ok)).toEqual([]);
    const entries = parsePokerLog(log);
    expect(entries[0].round).toBe(1);

    const logged = entries.flatMap(({ round, record }) =>
      record.actions.map((move, index) => ({ round, index, move })),
    );
    const acknowledged = players.flatMap(({ moves }) => moves).sort((a, b) => a.round - b.round || a.index - b.index);
    expect(logged.filter(({ move }) => move !== 'away')).toEqual(acknowledged);
    expect(sum(players.flatMap(({ bank }) => [...bank.values()]))).toBe(0);

    for (const { answered } of players) {
      for (const { token, command, answer } of answered.filter(({ command }) => command.amount)) {
        const client = service.connect(id, token);
        if (command.type !== 'sit') await client.resume();
        expect(await client.command(command)).toEqual(answer);
        client.socket.terminate();
      }
    }
  }
});

it('never replaces an announced hash, or the bytes sent for it', async () => {
  const table = await service.open();
  const player = service.connect(table);
  await player.sit('Ann');
  const before = await player.sees((view) => view.seats[0]?.contributed);
  await service.kill();
  await service.start();
  const back = await service.connect(table, player.token).resume();
  expect(back.view).toEqual(before);
});
