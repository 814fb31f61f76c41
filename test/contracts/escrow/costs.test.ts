import { setBalance } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { addConsumer } from '../../../src/devnet/vrf/coordinator.ts';
import { toHex, toWord } from '../../../src/sdk/bytes.ts';
import { DECK_COUNT } from '../../../src/sdk/cards/deck.ts';
import { DRAWS } from '../../../src/sdk/poker/action.ts';
import { act } from '../../../src/sdk/poker/hand.ts';
import { SEATS } from '../../../src/sdk/poker/seats.ts';
import { cards, playOut } from '../../support/poker.ts';
import { client } from '../support/chain.ts';
import { bytecodeSize, describeCosts, expectSnapshot } from '../support/snapshot.ts';
import { deployHarness, EVERY_KIND } from './support/harness.ts';
import { TestTable } from './support/table.ts';
import { deployWorld, fund, keyNamed, viemWallet } from './support/world.ts';

/** The longest round with two full raises: each seat that can put off its bet or raise does so. */
const CAPPED_ROUND =
  'check,check,check,check,bet 8,call,call,call,raise,call,call,call,raise,call,call,call,call'.split(',');

/** The first word at which every pot goes to another seat, after 34 betting actions and five draws of five. */
async function dearestHand(table) {
  for (let number = 1; ; number++) {
    const word = toWord(number);
    const drawn = SEATS.reduce((hand) => act(hand, DRAWS[31]), playOut(await table.dealt(word), ...CAPPED_ROUND));
    const hand = playOut(drawn, ...CAPPED_ROUND);
    if (new Set(hand.outcome.pots.map(({ winners }) => winners[0])).size === 5) return { word, hand };
  }
}

const gasOf = async (sending) => Number((await (await sending).wait()).gasUsed);

describeCosts('what the escrow costs', () => {
  const figures = {};

  /** Its own deployer gives the contract a fixed address, and so the signatures fixed bytes. */
  async function deployAtFixedAddress() {
    const deployer = keyNamed('deployer for the gas figures');
    await setBalance(deployer.address, hre.ethers.parseEther('10'));
    const world = await deployWorld({ deployer: viemWallet(deployer) });
    await addConsumer(client, world.vrf, world.escrow.target);
    return fund(world);
  }

  before(async () => {
    const harness = await deployHarness();
    figures.rankOneHand = Number(
      (await harness.strengths(EVERY_KIND.map((hand) => toHex(Uint8Array.from(cards(hand)))))).mostGas,
    );
    figures.unrankDeck = Number((await harness.unrank(DECK_COUNT - 1n)).gas);

    const world = await deployAtFixedAddress();
    const table = new TestTable(world);
    figures.openTable = await gasOf(table.byDealer(table.dealer.open()));
    // All but one run out of chips on their last call, each at another level.
    for (const [seat, stack] of [4250, 4425, 4633, 10_000, 4801].entries()) {
      figures.sit = await gasOf(table.sit(seat, stack));
    }
    await table.deal();
    const { word, hand } = await dearestHand(table);
    await table.fulfilWith(word);
    expect([hand.moves.length, hand.dealt, hand.outcome.pots.length]).to.deep.equal([39, 50, 5]);
    const settlement = await table.settlementOf(hand);

    const snapshot = await client.snapshot();
    figures.settleFiveHumans = await gasOf(table.settle(settlement));
    await client.revert({ id: snapshot });
    const seats = SEATS.filter((seat) => hand.outcome.stacks[seat] >= 100);
    figures.settleFiveHumansAndDeal = await gasOf(
      table.byDealer(table.dealer.settleAndDeal(settlement, await table.nextDeal({ seats }))),
    );

    await table.fulfilWith(toWord(2));
    const folded = playOut(await table.dealt(), ...seats.slice(1).map(() => 'fold'));
    figures.settleFolds = await gasOf(table.settle(await table.settlementOf(folded)));
    figures.leave = await gasOf(table.leave(SEATS.find((seat) => seats.includes(seat))));

    figures.escrowBytes = await bytecodeSize('TableEscrow');
    figures.jbitBytes = await bytecodeSize('Jbit');
  });

  it('ranks a hand in at most 2,000 gas', () => expect(figures.rankOneHand).to.be.at.most(2000));
  it('unranks a deck in at most 12,000 gas', () => expect(figures.unrankDeck).to.be.at.most(12_000));

  it('settles five humans with capped betting, five-card draws and five pots in at most 250,000 gas', () => {
    expect(figures.settleFiveHumans).to.be.at.most(250_000);
  });

  it('fits each contract in 24 KB', () => {
    expect(Math.max(figures.escrowBytes, figures.jbitBytes)).to.be.at.most(24_576);
  });

  it('matches the committed snapshot', () => expectSnapshot('escrow', figures));
});
