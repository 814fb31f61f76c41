import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { playerCalls } from '../../../src/chain/escrow/calls.ts';
import { BadNode } from '../../support/bad-node.ts';
import { claimSeats, playHand } from '../../support/escrow-player.ts';
import { quietMove } from '../../support/poker-moves.ts';
import { casino } from './support/casino.ts';

const main = join(import.meta.dirname, 'support/capped-worker.ts');

async function dealThrough(faults) {
  const node = await BadNode.start(casino.devnet.url, faults);
  onTestFinished(() => node.stop());
  const restart = () => casino.restart({ rpc: node.url }, { main });
  /** The service finds all of `work` at its next look at the chain. */
  async function whileDown(work) {
    await casino.service.kill();
    await work();
    await casino.service.start({ main, dealer: { ...casino.dealer, rpc: node.url } });
  }
  await restart();
  return { node, restart, whileDown };
}

/** Whoever is well ahead folds, so that nobody runs out of antes. */
const evenMove = (hand) => (hand.players[hand.seat].stack > 900 && hand.phase !== 'draw' ? 'fold' : quietMove(hand));

describe('a bad public node, with 50 requests a wake,', () => {
  it('lets three tables play twenty hands each and cash out to the cent', async () => {
    const faults = { logBlocks: 10, rateLimitEvery: 13, logLag: 150, earlyReceipts: 100 };
    const { node, whileDown } = await dealThrough(faults);
    const held = await casino.held();
    const tables = await Promise.all([1, 2, 2].map((seats) => casino.buySeats(seats)));
    // A table reads no logs for blocks that left it unchanged, so only this gap is sure to be too wide for the node.
    const latecomer = casino.visitor(tables[0][0].table);
    const pay = await latecomer.prepare();
    await whileDown(() => casino.devnet.client.mine({ blocks: 30 }).then(pay));
    tables[0].push(latecomer);
    await latecomer.sees(({ chain }) => chain.players[latecomer.seat]);
    expect(node.struck.logBlocks).toBeGreaterThan(0);
    await Promise.all(
      tables.map(async (players, index) => {
        for (const player of players) await player.sees(({ chain }) => chain.players[player.seat]);
        await claimSeats(players);
        for (let hand = 1; hand <= 20; hand++) {
          if (index === 0) node.faults = { ...faults, feeFactor: hand % 7 === 3 ? 100 : undefined };
          if (index === 1 && hand % 5 === 0) await casino.devnet.client.mine({ blocks: 30 });
          await playHand(players, hand, evenMove);
        }
        const { named } = await casino.close(players);
        expect(named('HandSettled').length).toBeGreaterThanOrEqual(20);
        expect(named('HandVoided')).toEqual([]);
      }),
    );
    expect(await casino.held()).toBe(held);
    for (const fault of [...Object.keys(faults), 'feeFactor']) expect(node.struck[fault], fault).toBeGreaterThan(0);
    expect((await casino.get('/wakes')).mostInOneWake).toBeLessThanOrEqual(50);
  });

  it('lets a table catch up on 400 blocks, and keeps its place through a restart', async () => {
    const [ann, bo] = await casino.buySeats();
    await claimSeats([ann]);
    const { node, restart, whileDown } = await dealThrough({ logBlocks: 10, rateLimitEvery: 13 });
    await whileDown(async () => {
      await bo.transact(playerCalls(bo.at).leave());
      await casino.devnet.client.mine({ blocks: 400 });
      await ann.transact(playerCalls(ann.at).leave());
    });

    const pages = () =>
      node.calls.filter(({ method, params }) => method === 'eth_getLogs' && params[0].topics[1] === ann.at.table);
    await expect.poll(() => pages().length, { timeout: 200_000, interval: 5 }).toBeGreaterThan(25);
    const [first, before] = [pages()[0].params[0].fromBlock, pages().length];
    await restart();
    expect(await ann.cashOut()).toMatchObject({ amount: 800 });
    await casino.audit([ann, bo]);
    expect(
      pages()
        .slice(before)
        .map(({ params }) => params[0].fromBlock),
    ).not.toContain(first);
    expect((await casino.get('/wakes')).mostInOneWake).toBeLessThanOrEqual(50);
  });
});
