import { loadFixture, time } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import { tokenCalls } from '../../../src/chain/escrow/calls.ts';
import { readWallet } from '../../../src/chain/escrow/read.ts';
import { client } from '../support/chain.ts';
import { TestTable } from './support/table.ts';
import { deployWorld } from './support/world.ts';

const PERIOD = 310;

async function oneHasClaimed() {
  const world = await deployWorld();
  await world.token.connect(world.people[0].wallet).claim();
  return world;
}

describe('Jbit', () => {
  let world;
  let owner;
  let other;
  let token;
  beforeEach(async () => {
    world = await loadFixture(oneHasClaimed);
    [owner, other] = world.people;
    token = world.token.connect(owner.wallet);
  });

  const wallet = (person = owner) => readWallet(client, world.deployment, person.address);
  const recover = () => world.stranger.sendTransaction(tokenCalls(world.deployment).recover(owner.address));

  /** Gives jbits away, and returns a function that makes the next block so many seconds after that. */
  async function spend(cents) {
    await token.transfer(other.address, cents);
    const start = await time.latest();
    return (seconds) => time.setNextBlockTimestamp(start + seconds);
  }

  it('has two decimals, and no way to mint but the claim and the timer', async () => {
    expect([await token.name(), await token.symbol(), await token.decimals()]).to.deep.equal(['Jbit', 'JBIT', 2n]);
    const writes = token.interface.fragments.filter(({ type, constant }) => type === 'function' && !constant);
    expect(writes.map(({ name }) => name)).to.have.members([
      ...['approve', 'permit', 'transfer', 'transferFrom'],
      ...['claim', 'recover', 'noteSeated', 'noteUnseated'],
    ]);
  });

  it('gives an address 8 jbits once', async () => {
    expect(await wallet()).to.deep.equal({ balance: 800, recoverable: 0, claimed: true, permitNonce: 0 });
    await spend(800);
    await expect(token.claim()).to.be.revertedWithCustomError(token, 'AlreadyClaimed').withArgs(owner.address);
  });

  it('lets only the escrow stop or restart a timer', async () => {
    for (const note of [token.noteSeated, token.noteUnseated]) {
      await expect(note(other.address)).to.be.revertedWithCustomError(token, 'OnlyEscrow').withArgs(owner.address);
    }
  });

  describe('the recovery timer', () => {
    it('adds 1 jbit per 310 s, and keeps the part of a period', async () => {
      const after = await spend(800);
      for (const [seconds, cents] of [
        [309, 0],
        [310, 100],
        [3 * PERIOD - 1, 100],
        [3 * PERIOD, 100],
        [5 * PERIOD, 200],
      ]) {
        await after(seconds);
        await expect(recover(), `after ${seconds} s`).to.changeTokenBalance(token, owner.wallet, cents);
      }
      expect(await token.totalSupply()).to.equal(800 + 500);
    });

    it('stops at exactly 8', async () => {
      await (await spend(130))(100 * PERIOD);
      await expect(recover()).to.emit(token, 'Recovered').withArgs(owner.address, 130);
    });

    it('does not run for an address that has not claimed, which gets just 8 when it does', async () => {
      await spend(100);
      await time.increase(100 * PERIOD);
      expect(await wallet(other)).to.include({ balance: 100, recoverable: 0, claimed: false });
      await token.connect(other.wallet).claim();
      expect(await wallet(other)).to.include({ balance: 900, recoverable: 0 });
    });

    it('saves up no time that was spent with 8 or more', async () => {
      await time.increase(100 * PERIOD);
      await (await spend(800))(PERIOD - 1);
      await expect(recover()).not.to.emit(token, 'Recovered');
    });

    it('saves up no time after it would have reached 8, even if nobody called it', async () => {
      await (await spend(100))(100 * PERIOD);
      await spend(800);
      expect(await wallet()).to.include({ balance: 0, recoverable: 0 });
    });

    it('pays what it has earned before a gift lifts the balance', async () => {
      await (await spend(800))(2 * PERIOD);
      await token.connect(other.wallet).transfer(owner.address, 800);
      await time.increase(100 * PERIOD);
      expect(await wallet()).to.include({ balance: 1000, recoverable: 0 });
    });

    it('lets a buy-in spend what it has earned', async () => {
      const table = await TestTable.open(world);
      await spend(800);
      await time.increase(3 * PERIOD);
      expect(await wallet()).to.include({ balance: 0, recoverable: 300 });
      await table.sit(0, 300);
      expect(await table.stacks()).to.include(300);
    });

    it('stands still while the address sits at any table, and starts afresh when it leaves the last', async () => {
      const tables = [await TestTable.open(world, [300], 'one'), await TestTable.open(world, [300], 'two')];
      await spend(200);
      for (const table of tables) {
        await time.increase(100 * PERIOD);
        expect((await wallet()).recoverable).to.equal(0);
        await expect(recover()).not.to.emit(token, 'Recovered');
        await table.leave(0);
      }
      expect(await wallet()).to.include({ balance: 600, recoverable: 0 });
      await time.increase(PERIOD);
      expect(await wallet()).to.include({ balance: 600, recoverable: 100 });
    });
  });
});
