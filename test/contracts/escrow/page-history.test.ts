import { loadFixture, mine, takeSnapshot, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { createClient, http } from 'viem';
import { byHand } from '../../../src/chain/escrow/hand-events.ts';
import { TableHistory } from '../../../src/client/escrow/table-history.ts';
import { BadNode } from '../../support/bad-node.ts';
import { playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { TestTable } from './support/table.ts';
import { deployFunded, describeClient, HOUR } from './support/world.ts';

async function tableWithAHand() {
  const table = await TestTable.open(await deployFunded(), [900, 900]);
  await table.play(['fold']);
  return table;
}

describeClient('the events that a page reads', () => {
  let table;
  let node;
  let history;
  before(async () => {
    node = await BadNode.start(hre.network.provider);
  });
  after(() => node.stop());
  beforeEach(async () => {
    table = await loadFixture(tableWithAHand);
    node.faults = { logBlocks: 10 };
    history = new TableHistory({ at: table.at, client: createClient({ transport: http(node.url) }) });
  });

  /** How many queries for logs `work` makes. */
  async function queriesOf(work) {
    node.calls.length = 0;
    await work();
    return node.count('eth_getLogs');
  }

  async function follow() {
    const { number, hash, parentHash } = await client.getBlock();
    return queriesOf(async () =>
      history.follow({ table: await table.read(), block: Number(number), hash, parentHash }),
    );
  }

  const known = (hand) => Object.keys(byHand(history.events).get(hand) ?? {});

  it('take one query on a generous node, and none while the table does not change', async () => {
    node.faults = {};
    await mine(4000);
    expect(await follow()).to.equal(1);
    expect(known(1)).to.deep.equal(['dealt', 'word', 'settled']);
    await mine(500);
    expect(await follow()).to.equal(0);
    await table.play(['fold']);
    expect(await follow()).to.equal(1);
    expect(known(2)).to.deep.equal(['dealt', 'word', 'settled']);
  });

  it('take few queries on a 10-block node, at the start and after a long sleep', async () => {
    await mine(6000);
    expect(await follow()).to.equal(6);
    await mine(6000);
    await table.play(['fold']);
    expect(await follow()).to.equal(26);
    const block = await time.latestBlock();
    expect(await queriesOf(() => history.findHand({ hand: 2, from: block, to: block }))).to.equal(2);
    expect(known(2)).to.deep.equal(['dealt', 'word', 'settled']);
  });

  it('include an old hand of the player’s own, found from a block in which it was played', async () => {
    const hand = await table.start();
    await mine(15);
    const from = await time.latestBlock();
    await mine(15);
    await table.settle(await table.settlementOf(playOut(hand, 'fold')));
    await mine(6000);
    await follow();
    expect(await queriesOf(() => history.findHand({ hand: 2, from }))).to.be.at.most(10);
    expect(known(2)).to.deep.equal(['dealt', 'word', 'settled']);
    expect(await queriesOf(() => history.findHand({ hand: 2, from }))).to.equal(0);
  });

  it('are not searched for a settlement beyond the hour in which one is possible', async () => {
    await table.start();
    const from = await time.latestBlock();
    await time.increase(HOUR);
    await mine(6000);
    await table.bySeat(0, table.player.voidHand(2));
    await follow();
    expect(await queriesOf(() => history.findHand({ hand: 2, from }))).to.be.at.most(3);
  });

  it('are read again when the logs lag behind the table', async () => {
    await follow();
    await table.play(['fold']);
    node.faults = { logLag: Infinity };
    await follow();
    expect(known(2)).to.deep.equal([]);
    node.faults = {};
    await follow();
    expect(known(2)).to.deep.equal(['dealt', 'word', 'settled']);
  });

  it('follow a re-org that deals the same hand with another word', async () => {
    node.faults = {};
    const fork = await takeSnapshot();
    await table.start();
    await follow();
    await fork.restore();
    await mine(3);
    await table.start();
    await follow();
    const words = history.events.filter(({ eventName, args }) => eventName === 'WordReceived' && args.hand === 2);
    expect(words.map(({ args }) => args.word)).to.deep.equal([(await table.read()).hand.word]);
  });
});
