import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { parseSignature, serializeSignature } from 'viem';
import { buyIn, topUp } from '../../../src/chain/escrow/buy-in.ts';
import { tokenCalls } from '../../../src/chain/escrow/calls.ts';
import { tableEvents } from '../../../src/chain/escrow/events.ts';
import { decodeRefusal, EscrowRefusedError } from '../../../src/chain/escrow/refusal.ts';
import { gasFor, send } from '../../../src/chain/escrow/send.ts';
import { TransactionFailedError } from '../../../src/chain/transaction.ts';
import { toWord } from '../../../src/sdk/bytes.ts';
import { SEATS } from '../../../src/sdk/poker/seats.ts';
import { playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { TestTable } from './support/table.ts';
import { deployFunded, describeClient, HOUR, viemWallet } from './support/world.ts';

async function fullTableInHand() {
  const world = await deployFunded();
  const table = await TestTable.open(world, [900, 900, 900, 900, 10_000]);
  const settlement = await table.settlementOf(playOut(await table.start(), 'fold', 'fold', 'fold', 'fold'));
  return { world, table, settlement, empty: await TestTable.open(world, [], 'empty') };
}

describeClient('the escrow client', () => {
  let world;
  let table;
  let settlement;
  let empty;
  beforeEach(async () => {
    ({ world, table, settlement, empty } = await loadFixture(fullTableInHand));
  });

  it('says in plain words why a call would be refused, and sends nothing', async () => {
    const [seated, last, poor] = [world.people[0], world.people[4], world.stranger].map(({ address }) =>
      viemWallet(address),
    );
    const sitAt = async ({ at }, invitation, amount = 500) =>
      buyIn(poor, at, { invitation, key: poor.account.address, amount });
    const invite = (where, changes) => where.invite(0, world.stranger, changes);
    await send(poor, tokenCalls(table.at).claim());
    const { deadline } = (await table.read()).hand;
    const block = await time.latestBlock();

    for (const [sending, message] of [
      [async () => sitAt(table, await invite(table)), 'That seat is taken.'],
      [async () => sitAt(empty, await invite(empty), 801), 'That takes 8.01 jbits, and this wallet has 8.00.'],
      [async () => sitAt(empty, await invite(empty), 50), 'The amount must be from 1.00 to 100.00 jbits, not 0.50.'],
      [async () => sitAt(empty, await invite(empty, { deadline: 1 })), 'The invitation has expired.'],
      [async () => sitAt(empty, await invite(table)), 'The invitation is for another wallet or seat'],
      [async () => sitAt(new TestTable(world, 'none'), await invite(table)), 'This table is not open.'],
      [() => topUp(last, table.at, 1), 'This seat already has the most that a top-up may reach, 100 jbits.'],
      [() => send(seated, table.player.topUp(1)), 'The wallet has not permitted the table to take 0.01 jbits.'],
      [() => send(poor, table.player.leave()), 'This wallet has no seat at this table.'],
      [() => send(poor, tokenCalls(table.at).claim()), 'This wallet has already claimed its opening jbits.'],
      [() => send(seated, table.player.changeKey(poor.account.address)), 'That must wait until hand 1 is over.'],
      [
        () => send(poor, table.player.voidHand(1)),
        `Hand 1 can be voided from ${new Date(deadline * 1000).toUTCString()}.`,
      ],
      [() => send(poor, table.player.voidHand(2)), 'Hand 2 is not in progress.'],
      [() => send(poor, table.dealer.close()), `The escrow refused with OnlyDealer(${world.stranger.address}).`],
    ]) {
      await expect(sending()).to.be.rejectedWith(EscrowRefusedError, message);
    }
    expect(await time.latestBlock()).to.equal(block);
  });

  it('reports a transaction that passed its trial and then failed', async () => {
    await time.increase(HOUR);
    await client.setAutomine(false);
    try {
      const call = table.player.voidHand(1);
      // Someone else sends the same call for the same block, and pays more to go first.
      const overtake = () =>
        table.byDealer({ ...call, gasLimit: 2e6, gasPrice: 1e12 }).then(() => client.mine({ blocks: 1 }));
      const sending = send(viemWallet(world.stranger.address), call, overtake);
      await expect(sending).to.be.rejectedWith(TransactionFailedError);
    } finally {
      await client.setAutomine(true);
    }
    expect(await (await hre.ethers.getContractAt('TableEscrow', table.at.escrow)).voidedHands()).to.equal(1);
  });

  it('mirrors a signature with a high s, with which a loser could otherwise spoil the settlement', async () => {
    const { r, s, yParity } = parseSignature(settlement.signatures[1]);
    const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
    const high = serializeSignature({ r, s: toWord(order - BigInt(s)), yParity: 1 - yParity });
    await expect(table.settle({ ...settlement, signatures: settlement.signatures.with(1, high) })).to.emit(
      world.escrow,
      'HandSettled',
    );
  });

  describe('gas for a settlement and the next deal', () => {
    async function sendWith(gasLimit) {
      const call = table.dealer.settleAndDeal(settlement, await table.nextDeal());
      const { hash } = await table.byDealer({ ...call, gasLimit });
      return tableEvents(table.at, (await client.getTransactionReceipt({ hash })).logs);
    }
    const names = (events) => events.map(({ eventName }) => eventName);
    const advised = async () =>
      gasFor(client, world.dealer.address, table.dealer.settleAndDeal(settlement, await table.nextDeal()));

    it('is enough for both', async () => {
      expect(names(await sendWith(await advised()))).to.deep.equal(['HandSettled', 'HandDealt']);
    });

    it('is still enough if all five players ask to leave after the estimate', async () => {
      const gas = await advised();
      for (const seat of SEATS) await table.leave(seat);
      const events = await sendWith(gas);
      expect(names(events)).to.deep.equal(['HandSettled', ...Array(5).fill('CashedOut'), 'DealFailed']);
      expect(decodeRefusal(events.at(-1).args.reason)).to.include({ reason: 'SeatEmpty' });
    });

    it('keeps the settlement if only the deal runs out', async () => {
      let id = await client.snapshot();
      const { gasUsed } = await (await table.settle(settlement)).wait();
      for (const more of [15_000n, 30_000n, 50_000n, 70_000n]) {
        await client.revert({ id });
        id = await client.snapshot();
        expect(names(await sendWith(gasUsed + more))).to.deep.equal(['HandSettled', 'DealFailed']);
      }
    });
  });
});
