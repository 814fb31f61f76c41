import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { moveMessage } from '../../../src/chain/escrow/messages.ts';
import { toPermitArgument } from '../../../src/chain/escrow/permit.ts';
import { playOut } from '../../support/poker.ts';
import { TestTable } from './support/table.ts';
import { balanceOf, deployFunded, expectRefusal, FUNDS, keyNamed } from './support/world.ts';

const { ZeroAddress } = hre.ethers;

async function twoAtTable() {
  const world = await deployFunded();
  return { world, table: await TestTable.open(world, [1000, 1000]) };
}

describe('seating', () => {
  let world;
  let table;
  let newcomer;
  beforeEach(async () => {
    ({ world, table } = await loadFixture(twoAtTable));
    table.people = [...world.people];
    newcomer = world.people[2];
  });
  const refused = (...what) => expectRefusal(world, ...what);

  describe('a sit', () => {
    it('takes 1 to 100 jbits, with a permit, in one transaction', async () => {
      for (const amount of [99, 10_001]) await refused(table.sit(2, amount), 'AmountOutOfRange', amount, 100, 10_000);
      await expect(table.sit(2, 100))
        .to.emit(world.escrow, 'Seated')
        .withArgs(table.id, newcomer.address, 2, newcomer.key.address, 100);
      await expect(table.sit(3, 10_000)).to.changeTokenBalances(
        world.token,
        [world.people[3].wallet, world.escrow],
        [-10_000, 10_000],
      );
    });

    it('goes through if someone else sent the permit first, and fails with no allowance at all', async () => {
      await expect(table.sit(2, 500, newcomer, { permit: undefined })).to.be.revertedWithCustomError(
        world.token,
        'ERC20InsufficientAllowance',
      );
      const permit = await table.permit(newcomer, 500);
      const { deadline, v, r, s } = toPermitArgument(permit);
      await world.token.connect(world.stranger).permit(newcomer.address, world.escrow, 500, deadline, v, r, s);
      await table.sit(2, 500, newcomer, { permit });
      expect(await balanceOf(world, newcomer)).to.equal(FUNDS - 500);
    });

    it('needs a free seat at an open table, a key, and a wallet that has no seat there', async () => {
      await table.addRiemann(0, 4);
      for (const seat of [1, 4]) await refused(table.sit(seat, 500, newcomer), 'SeatTaken', seat);
      await refused(table.sit(5, 500, newcomer), 'NoSuchSeat', 5);
      await refused(table.sit(2, 500, world.people[1]), 'AlreadySeated', world.people[1].address, 1);
      await refused(table.sit(2, 500, newcomer, { key: ZeroAddress }), 'ZeroAddress');
      await refused(new TestTable(world, 'never opened').sit(2, 500), 'TableNotOpen');
    });

    it("needs the dealer's invitation for this wallet, seat and table, before its deadline", async () => {
      const other = new TestTable(world, 'other').at;
      for (const invitation of [
        await table.invite(2, newcomer, { signer: newcomer }),
        await table.invite(2, world.people[3]),
        { ...(await table.invite(3, newcomer)), seat: 2 },
        await table.invite(2, newcomer, { at: other }),
        { ...(await table.invite(2, newcomer, { deadline: 1 })), deadline: 2 ** 39 },
      ]) {
        await refused(table.sit(2, 500, newcomer, { invitation }), 'BadInvitation', newcomer.address, 2);
      }
      const deadline = (await time.latest()) - 1;
      const invitation = await table.invite(2, newcomer, { deadline });
      await refused(table.sit(2, 500, newcomer, { invitation }), 'InvitationExpired', deadline);
    });

    it('takes an invitation in its last second', async () => {
      const deadline = (await time.latest()) + 60;
      const invitation = await table.invite(2, newcomer, { deadline });
      await time.setNextBlockTimestamp(deadline);
      await expect(table.sit(2, 500, newcomer, { invitation })).to.emit(world.escrow, 'Seated');
    });

    it('of exactly one ante is dealt in, and the first button is the lowest seat even beside the highest', async () => {
      await table.sit(4, 100);
      await table.deal();
      expect((await table.read()).hand).to.deep.include({ button: 0, dealtIn: [0, 1, 4] });
    });

    it('uses an invitation up', async () => {
      const invitation = await table.invite(2, newcomer);
      await table.sit(2, 500, newcomer, { invitation });
      await table.leave(2);
      expect((await table.read()).sittings).to.deep.equal([1, 1, 1, 0, 0]);
      await refused(table.sit(2, 500, newcomer, { invitation }), 'BadInvitation', newcomer.address, 2);
    });

    it('finds nothing left over from the last player in the seat', async () => {
      await table.addRiemann(0, 2);
      await table.play(['bet 1', 'fold', 'fold']);
      const hand = playOut(await table.start(), 'bet 1', 'fold', 'away');
      await table.topUp(1, 50);
      await table.leave(1);
      await table.settle(await table.settlementOf(hand));
      await table.sit(1, 500, newcomer);
      expect((await table.read()).players[1]).to.deep.equal({
        wallet: newcomer.address,
        key: newcomer.key.address,
        ...{ stack: 500, held: 0, abits: 0, topUp: 0, away: false, leaving: false },
      });
    });
  });

  describe('a top-up', () => {
    it('goes to at most 100 jbits with what is held and what is waiting', async () => {
      await table.addRiemann(0, 2);
      await table.play(['fold', 'bet 1', 'fold']);
      await refused(table.topUp(0, 0), 'AmountOutOfRange', 0, 1, 9000);
      await refused(table.topUp(0, 9001), 'AmountOutOfRange', 9001, 1, 9000);
      await table.topUp(0, 4000);
      await table.deal();
      await table.topUp(0, 5000);
      await refused(table.topUp(0, 1), 'AmountOutOfRange', 1, 1, 0);
      expect((await table.read()).players[0]).to.include({ stack: 4900, held: 100, topUp: 5000 });
    });

    it('is refused to someone who has won their way past 100 jbits', async () => {
      await table.topUp(0, 9000);
      await table.play(['fold']);
      await refused(table.topUp(0, 1), 'AmountOutOfRange', 1, 1, 0);
    });
  });

  describe('during a hand', () => {
    it('a sit, a top-up and a leave wait for its end, and change nothing about which lists are valid', async () => {
      const dealt = await table.start();
      const allIn = playOut(dealt, 'bet 8', 'raise', 'call', 'draw', 'draw');
      await table.topUp(0, 5000);
      await table.topUp(1, 5000);
      await table.sit(2, 700);
      await expect(table.leave(1))
        .to.emit(world.escrow, 'LeaveRequested')
        .withArgs(table.id, world.people[1].address, 1);
      expect((await table.read()).players[1]).to.include({ stack: 1000, topUp: 5000, leaving: true });

      const settlement = await table.settlementOf(allIn);
      const withTheTopUps = { ...settlement, actions: [...settlement.actions, { kind: 'check' }] };
      await refused(table.settle(withTheTopUps), 'ActionsAfterEnd', 5, 6);
      const [first, second] = allIn.outcome.stacks;
      await expect(table.settle(settlement)).to.changeTokenBalance(world.token, world.people[1].wallet, second + 5000);
      expect(await table.stacks()).to.deep.equal([first + 5000, null, 700, null, null]);
    });
  });

  describe('a key', () => {
    it('can do nothing but sign moves', async () => {
      const key = await hre.ethers.getImpersonatedSigner(world.people[0].key.address);
      await world.stranger.sendTransaction({ to: key, value: hre.ethers.parseEther('10') });
      for (const call of [table.player.leave(), table.player.topUp(1), table.player.changeKey(key.address)]) {
        await refused(key.sendTransaction(call), 'NotSeated', key.address);
      }
    });

    it('is replaced by the wallet, but not while it is dealt in', async () => {
      const key = keyNamed('a new key');
      const change = (seat) => table.bySeat(seat, table.player.changeKey(key.address));
      await refused(table.bySeat(1, table.player.changeKey(ZeroAddress)), 'ZeroAddress');
      await expect(change(1))
        .to.emit(world.escrow, 'KeyChanged')
        .withArgs(table.id, world.people[1].address, 1, key.address);

      const hand = playOut(await table.start(), 'fold');
      await refused(change(0), 'HandInProgress', 1);
      await table.sit(2, 500);
      await expect(change(2)).to.emit(world.escrow, 'KeyChanged');

      const settlement = await table.settlementOf(hand);
      await refused(table.settle(settlement), 'BadSignature', 1);
      const move = { hand: 1, seat: 1, actions: settlement.actions, cards: hand.players[1].cards };
      await table.settle({ ...settlement, signatures: [null, await key.signTypedData(moveMessage(table.at, move))] });
    });
  });

  describe('Riemann', () => {
    it('needs a free seat, a human with the ante, and no Riemann there already', async () => {
      await refused(table.removeRiemann(0), 'RiemannNotSeated');
      await refused(table.addRiemann(0, 1), 'SeatTaken', 1);
      await refused(table.addRiemann(0, 5), 'NoSuchSeat', 5);
      await table.sit(2, 150);
      await table.play(['fold'], { seats: [0, 2] });
      await refused(table.addRiemann(2, 3), 'StackBelowAnte', 2, 50);
      await table.addRiemann(0, 3);
      await refused(table.addRiemann(1, 4), 'RiemannAlreadySeated', 3);
    });
  });

  describe('the dealer', () => {
    it('alone opens, deals, settles, unseats, closes and relays Riemann', async () => {
      const [deal, change] = [await table.nextDeal(), await table.riemannChange(0, 2)];
      const settlement = { hand: 1, salt: deal.salt, actions: [], signatures: [] };
      const { dealer } = table;
      for (const call of [
        dealer.open(),
        dealer.close(),
        dealer.unseat(world.people[1].address),
        dealer.addRiemann(change),
        dealer.removeRiemann(change),
        dealer.deal(deal),
        dealer.settle(settlement),
        dealer.settleAndDeal(settlement, deal),
      ]) {
        await refused(table.bySeat(0, call), 'OnlyDealer', world.people[0].address);
      }
    });

    it('pays stack and held to someone it unseats', async () => {
      await table.addRiemann(0, 2);
      await table.play(['fold', 'bet 1', 'fold']);
      const unseat = () => table.byDealer(table.dealer.unseat(world.people[1].address));
      await expect(unseat()).to.changeTokenBalance(world.token, world.people[1].wallet, 1000);
      await refused(unseat(), 'NotSeated', world.people[1].address);
    });

    it('pays everyone on closing a table, which never opens again', async () => {
      await table.addRiemann(1, 2);
      await table.play(['fold', 'bet 1', 'fold']);
      await expect(table.byDealer(table.dealer.close())).to.changeTokenBalances(
        world.token,
        [world.people[0].wallet, world.people[1].wallet, world.escrow],
        [1000, 1000, -2000],
      );
      expect(await table.read()).to.include({ phase: 'closed', riemann: null });
      await refused(table.byDealer(table.dealer.open()), 'TableExists', table.id);
      await refused(table.sit(0, 500), 'TableNotOpen');
      await refused(table.deal({ seats: [0, 1] }), 'TableNotOpen');
    });

    it('settles and deals in one transaction', async () => {
      const settlement = await table.settlementOf(playOut(await table.start(), 'fold'));
      await table.byDealer(table.dealer.settleAndDeal(settlement, await table.nextDeal()));
      await table.fulfil();
      expect(await table.read()).to.include({ phase: 'playing', handNumber: 2 });
      expect(await table.stacks()).to.deep.equal([1100, 900, null, null, null]);
    });

    it('keeps the settlement when the coordinator refuses the next deal', async () => {
      const settlement = await table.settlementOf(playOut(await table.start(), 'fold'));
      await world.coordinator.removeConsumer(world.vrf.subscription, world.escrow);
      const reason = world.coordinator.interface.encodeErrorResult('InvalidConsumer', [
        world.vrf.subscription,
        world.escrow.target,
      ]);
      await expect(table.byDealer(table.dealer.settleAndDeal(settlement, await table.nextDeal())))
        .to.emit(world.escrow, 'DealFailed')
        .withArgs(table.id, 2, reason);
      expect(await table.read()).to.include({ phase: 'between-hands', handNumber: 1 });
      expect(await table.stacks()).to.deep.equal([1100, 900, null, null, null]);
    });
  });

  describe('the contract', () => {
    it('has no owner, and no way to change its dealer or its source of words', async () => {
      const writes = world.escrow.interface.fragments.filter(({ type, constant }) => type === 'function' && !constant);
      expect(writes.map(({ name }) => name)).to.have.members([
        ...['sit', 'topUp', 'changeKey', 'leaveTable', 'voidHand', 'rawFulfillRandomWords'],
        ...['openTable', 'closeTable', 'unseat', 'addRiemann', 'removeRiemann', 'deal', 'settle', 'settleAndDeal'],
      ]);
      const { coordinator, keyHash, subscription } = world.vrf;
      expect([...(await world.escrow.vrfConfig())]).to.deep.equal([
        coordinator,
        keyHash,
        BigInt(subscription),
        0n,
        true,
      ]);
    });

    it('cannot be deployed without a dealer or a coordinator', async () => {
      const [coordinator, ...rest] = await world.escrow.vrfConfig();
      for (const args of [
        [ZeroAddress, [coordinator, ...rest]],
        [world.dealer, [ZeroAddress, ...rest]],
      ]) {
        await refused(hre.ethers.deployContract('TableEscrow', args), 'ZeroAddress');
      }
    });

    it('owes nobody more when jbits are sent to it directly', async () => {
      await world.token.connect(newcomer.wallet).transfer(world.escrow, 77);
      await table.byDealer(table.dealer.close());
      expect(await balanceOf(world, world.escrow)).to.equal(77);
    });
  });
});
