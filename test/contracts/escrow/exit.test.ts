import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import { tableEvents } from '../../../src/chain/escrow/events.ts';
import { publicKeyOf } from '../../../src/devnet/vrf/proof.ts';
import { playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { TestTable } from './support/table.ts';
import { balanceOf, deployFunded, expectRefusal, FUNDS, HOUR, ORACLE_KEY, oracleOf } from './support/world.ts';

/** Seat 0 has won 1 jbit from seat 2, and Riemann holds 1 for each of them. */
async function tableWithHeldJbits() {
  const world = await deployFunded();
  const table = await TestTable.open(world, [1000, 0, 1000]);
  await table.play(['fold']);
  await table.addRiemann(0, 1);
  await table.play(['check', 'check', 'bet 1', 'fold', 'fold']);
  expect(await table.read()).to.nested.include({
    'players[0].stack': 1000,
    'players[0].held': 100,
    'players[2].held': 100,
  });
  return { world, table };
}

async function expectEveryonePaid(world) {
  const balances = await Promise.all([0, 2, 3].map((index) => balanceOf(world, world.people[index])));
  expect(balances).to.deep.equal([FUNDS + 100, FUNDS - 100, FUNDS]);
  expect(await balanceOf(world, world.escrow)).to.equal(0);
}

describe('a player can always exit', () => {
  it('at once, when the dealer vanishes between hands', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    await expect(table.leave(2)).to.emit(world.escrow, 'CashedOut').withArgs(table.id, world.people[2].address, 2, 900);
    await table.leave(0);
    await expectEveryonePaid(world);
  });

  const STEPS = {
    'the oracle never answers': (table) => table.deal(),
    'the dealer vanishes once the word has come': (table) => table.start(),
    'the dealer vanishes with every signature in hand': async (table) =>
      table.settlementOf(playOut(await table.start(), 'bet 8', 'fold', 'fold')),
    'the oracle key is withdrawn with the request waiting': async (table) => {
      await table.deal();
      await table.world.coordinator.deregisterProvingKey(publicKeyOf(ORACLE_KEY));
      await expect(table.fulfil()).to.be.rejectedWith('NoSuchProvingKey');
    },
  };

  for (const [what, reach] of Object.entries(STEPS)) {
    it(`within the hour, when ${what}`, async () => {
      const { world, table } = await loadFixture(tableWithHeldJbits);
      await reach(table);
      await table.topUp(2, 250);
      await table.sit(3, 400);
      await expect(table.leave(2)).to.changeTokenBalance(world.token, world.people[2].wallet, 0);

      await time.increaseTo((await table.read()).hand.deadline);
      await expect(world.stranger.sendTransaction(table.player.voidHand(3)))
        .to.emit(world.escrow, 'HandVoided')
        .withArgs(table.id, 3);
      expect((await table.read()).players[2]).to.equal(null);
      for (const seat of [0, 3]) await table.leave(seat);
      await expectEveryonePaid(world);
      expect(await world.escrow.voidedHands()).to.equal(1);
    });
  }

  it('in one transaction, from a hand that has expired', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    await table.deal();
    await table.leave(0);
    await time.increase(HOUR);
    await table.leave(2);
    await expectEveryonePaid(world);
  });

  it('by the end of the hand, however the dealer chains hands together', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    const settlement = await table.settlementOf(playOut(await table.start({ seats: [0, 1] }), 'fold'));
    await table.leave(2);
    const next = table.dealer.settleAndDeal(settlement, await table.nextDeal({ seats: [0, 1] }));
    await expect(table.byDealer(next)).to.changeTokenBalance(world.token, world.people[2].wallet, 900);
    expect(await table.read()).to.include({ phase: 'awaiting-word', handNumber: 4 });
  });
});

describe('a void', () => {
  it('leaves the stacks as they were, and a late word changes nothing, not even in the next hand', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    const before = await table.read();
    const requests = [];
    for (const hand of [3, 4]) {
      await table.deal();
      requests.push(await table.request());
      await time.increase(HOUR);
      await table.bySeat(0, table.player.voidHand(hand));
    }
    const deliver = async (request) => {
      const { logs } = await oracleOf(world).fulfil(request);
      expect(tableEvents(table.at, logs)).to.deep.equal([]);
      expect(world.escrow.interface.parseLog(logs[0]).name).to.equal('WordIgnored');
    };
    await deliver(requests[0]);
    expect(await table.read()).to.deep.equal({ ...before, handNumber: 4 });
    await table.deal();
    await deliver(requests[1]);
    expect(await table.read()).to.include({ phase: 'awaiting-word', handNumber: 5 });
    expect(await world.escrow.voidedHands()).to.equal(2);
  });

  it('is never possible in the same block as a settlement', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    const settlement = await table.settlementOf(playOut(await table.start(), 'fold', 'fold'));
    const { deadline } = (await table.read()).hand;
    const voidHand = () => table.bySeat(0, table.player.voidHand(3));

    const id = await client.snapshot();
    await time.setNextBlockTimestamp(deadline - 1);
    await expectRefusal(world, voidHand(), 'HandNotExpired', 3, deadline);
    await time.setNextBlockTimestamp(deadline - 1);
    await expect(table.settle(settlement)).to.emit(world.escrow, 'HandSettled');
    await client.revert({ id });

    await time.setNextBlockTimestamp(deadline);
    await expectRefusal(world, table.settle(settlement), 'HandExpired', 3, deadline);
    await time.setNextBlockTimestamp(deadline);
    await expect(voidHand()).to.emit(world.escrow, 'HandVoided');
  });

  it('is refused for a hand that is not in progress', async () => {
    const { world, table } = await loadFixture(tableWithHeldJbits);
    await time.increase(HOUR);
    await expectRefusal(world, table.bySeat(0, table.player.voidHand(2)), 'HandNotInProgress', 2);
  });
});
