import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import { buyIn, topUp } from '../../../src/chain/escrow/buy-in.ts';
import { tokenCalls } from '../../../src/chain/escrow/calls.ts';
import { tableEvents } from '../../../src/chain/escrow/events.ts';
import { verifyTable } from '../../../src/chain/escrow/history/verify.ts';
import { send } from '../../../src/chain/escrow/send.ts';
import { keccak256 } from '../../../src/sdk/bytes.ts';
import { riemannAction } from '../../../src/sdk/poker/riemann/riemann.ts';
import { viewFor } from '../../../src/sdk/poker/view.ts';
import { playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { sweep } from '../support/sweep.ts';
import { finish, TestTable } from './support/table.ts';
import { balanceOf, deployFunded, deployWorld, FUNDS, viemWallet } from './support/world.ts';

const deployEmpty = () => deployWorld();

describe("a table's life, on Chainlink's coordinator with real proofs", () => {
  sweep('claims, sits, plays, adds Riemann and leaves through the client, with every jbit accounted for', async () => {
    const world = await loadFixture(deployEmpty);
    const table = await TestTable.open(world);
    const dealer = viemWallet(world.dealer.address);
    const wallets = world.people.slice(0, 2).map(({ address }) => viemWallet(address));
    for (const [seat, wallet] of wallets.entries()) {
      const person = world.people[seat];
      await send(wallet, tokenCalls(table.at).claim());
      await buyIn(wallet, table.at, {
        invitation: await table.invite(seat, person),
        key: person.key.address,
        amount: 700,
      });
      table.people[seat] = person;
    }
    await topUp(wallets[0], table.at, 100);
    expect(await balanceOf(world, world.escrow)).to.equal(1500);

    const first = playOut(await table.start(), 'bet 1', 'call', 'draw', 'draw', 'check', 'check');
    await send(dealer, table.dealer.settle(await table.settlementOf(first)));
    expect(await table.stacks()).to.deep.equal(first.outcome.stacks);

    await table.addRiemann(0, 3);
    expect((await table.read()).riemann).to.deep.equal({ seat: 3, stack: first.outcome.stacks[0], addedBy: 0 });
    const second = finish(await table.start(), (hand) => riemannAction(viewFor(hand, hand.toAct)));
    await send(dealer, table.dealer.settle(await table.settlementOf(second)));

    for (const wallet of wallets) await send(wallet, table.player.leave());
    const won = first.outcome.net[0] + second.outcome.flows[1][0] - second.outcome.flows[0][1];
    expect(await balanceOf(world, world.people[0])).to.equal(800 + won);
    expect(await balanceOf(world, world.people[1])).to.equal(800 - won);
    expect(await balanceOf(world, world.escrow)).to.equal(0);
    expect(await world.token.totalSupply()).to.equal(1600);

    const report = await verifyTable(client, table.at, { fromBlock: 0n });
    expect(report.ok, report.checks.at(-1).detail).to.equal(true);
  });

  it('fixes the hand at the deal and asks for exactly one word', async () => {
    const world = await loadFixture(deployFunded);
    const table = await TestTable.open(world, [0, 500, 0, 700, 900]);
    const dealing = await table.deal({ seats: [1, 3] });
    const { args } = await table.request();
    const [saltHash, deadline] = [keccak256(table.saltFor(1)), (await time.latest()) + 3600];

    expect(args).to.include({ numWords: 1, sender: world.escrow.target, subId: BigInt(world.vrf.subscription) });
    await expect(dealing)
      .to.emit(world.escrow, 'HandDealt')
      .withArgs(table.id, 1, saltHash, args.requestId, deadline, 1, 0b01010, 5, [0, 500, 0, 700, 900]);
    expect((await table.read()).hand).to.deep.equal({ button: 1, dealtIn: [1, 3], saltHash, deadline, word: null });

    const [received] = tableEvents(table.at, (await table.fulfil()).logs);
    expect(await table.read()).to.nested.include({ phase: 'playing', 'hand.word': received.args.word });
  });

  it('moves the button to the next seat that is dealt in', async () => {
    const table = await TestTable.open(await loadFixture(deployFunded), [900, 0, 900, 0, 900]);
    const buttons = [];
    for (const seats of [
      [0, 2],
      [0, 4],
      [2, 4],
      [0, 2],
    ])
      buttons.push((await table.play(['fold'], { seats })).button);
    expect(buttons).to.deep.equal([0, 4, 2, 0]);
  });

  describe('Riemann', () => {
    /** Seat 0 has the button in the first hand, so Riemann acts first. */
    async function headsUp() {
      const world = await loadFixture(deployFunded);
      const table = await TestTable.open(world, [1000]);
      await table.addRiemann(0, 1);
      return { world, table, purse: async () => (await table.read()).players[0] };
    }

    it('holds what it wins, repays that first, and gives the rest back when it is removed', async () => {
      const { world, table, purse } = await headsUp();
      await table.play(['bet 4', 'call', 'draw', 'draw', 'bet 1', 'fold']);
      expect(await purse()).to.include({ stack: 500, held: 500, abits: 0 });
      await table.play(['bet 1', 'fold']);
      expect(await purse()).to.include({ stack: 600, held: 400, abits: 0 });

      await expect(table.removeRiemann(0)).to.emit(world.escrow, 'RiemannLeft');
      expect(await purse()).to.include({ stack: 1000, held: 0, abits: 0 });
      expect((await table.read()).riemann).to.equal(null);
    });

    it('pays its losses in abits, which are never cashed out', async () => {
      const { world, table, purse } = await headsUp();
      await table.play(['bet 4', 'call', 'draw', 'draw', 'fold']);
      expect(await purse()).to.include({ stack: 1000, held: 0, abits: 500 });
      await expect(table.leave(0)).to.emit(world.escrow, 'RiemannLeft');
      expect(await balanceOf(world, world.people[0])).to.equal(FUNDS);
    });

    it('leaves when it is short of the ante, which wipes the scores', async () => {
      const table = await TestTable.open(await loadFixture(deployFunded), [199]);
      await table.addRiemann(0, 1);
      await table.play(['fold']);
      expect(await table.read()).to.nested.include({ riemann: null, 'players[0].stack': 199, 'players[0].abits': 0 });
    });

    it('stays with exactly the ante, and is not marked away', async () => {
      const table = await TestTable.open(await loadFixture(deployFunded), [200]);
      await table.addRiemann(0, 1);
      await table.play(['check', 'bet 1', 'away']);
      expect((await table.read()).riemann.stack).to.equal(100);
      expect((await table.world.escrow.getTable(table.id)).away).to.equal(0);
    });

    it('gives back what it wins from someone who left during the hand', async () => {
      const { world, table } = await headsUp();
      const hand = playOut(await table.start(), 'bet 4', 'call', 'draw', 'away', 'bet 1', 'away');
      await table.leave(0);
      await table.settle(await table.settlementOf(hand));
      expect(await balanceOf(world, world.people[0])).to.equal(FUNDS);
    });

    it("leaves with the human who added it, giving back everyone's held jbits, but not with another", async () => {
      const { world, table } = await headsUp();
      await table.sit(2, 600);
      await table.sit(3, 600);
      await table.play(['bet 1', 'fold', 'fold', 'fold']);
      await expect(table.leave(3)).to.changeTokenBalance(world.token, world.people[3].wallet, 600);
      expect(await table.read()).to.nested.include({ 'riemann.stack': 1300, 'players[2].held': 100 });
      await table.leave(0);
      expect(await table.read()).to.nested.include({ riemann: null, 'players[2].stack': 600, 'players[2].held': 0 });
    });
  });
});
