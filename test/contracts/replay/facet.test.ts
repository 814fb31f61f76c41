import { expect } from 'chai';
import hre from 'hardhat';
import { encodeGameData, maxWagerOf, PAYTABLE, payoutOf } from '../../../src/sdk/replay/index.ts';
import { BAD_GAME_DATA, words } from '../../support/bad-game-data.ts';
import { wordWithWindow } from '../../support/paths.ts';
import { contextOf } from '../support/chain.ts';

const WAITING_RANDOMNESS = 1n;
const top = encodeGameData({ board: '8-5', ticket: 'four-down' });

describe('Replay: the facet', () => {
  let game;

  before(async () => {
    game = await hre.ethers.deployContract('Replay');
  });

  /** The four calls of a round. */
  const callsFor = (wager, gameData) => [
    () => game.quoteCaps(wager, gameData),
    () => game.quoteRiskParams(wager, gameData),
    () => game.onSessionStart(contextOf(wager, gameData)),
    () => game.onRandomness(contextOf(wager, gameData), wordWithWindow(77)),
  ];

  it("has the host's six selectors, all pure", () => {
    const functions = game.interface.fragments.filter(({ type }) => type === 'function');
    expect(
      Object.fromEntries(
        functions.map(({ name, selector, stateMutability }) => [name, `${selector} ${stateMutability}`]),
      ),
    ).to.deep.equal({
      quoteCaps: '0x32824764 pure',
      quoteRiskParams: '0x3ae9cd1e pure',
      onSessionStart: '0x610a9d69 pure',
      onPlayerAction: '0xf75eb8ce pure',
      onRandomness: '0x6949b4a8 pure',
      quoteForfeitPayout: '0xbb81aed8 pure',
    });
  });

  it('quotes and reserves exactly the prize, from no wager to the largest', async () => {
    for (const listing of PAYTABLE) {
      for (const wager of [0n, 1n, 99n, 10n ** 18n + 7n, maxWagerOf(listing)]) {
        const [caps, risk, start] = await Promise.all(callsFor(wager, encodeGameData(listing)).map((call) => call()));
        const prize = payoutOf(listing, wager);
        const chance = (BigInt(listing.count) * 10n ** 18n) / BigInt(listing.paths);
        expect([...caps]).to.deep.equal([wager, prize - wager]);
        expect([...risk]).to.deep.equal([prize, chance, (wager * 97n) / 100n, 0n]);
        expect([...start]).to.deep.equal(['0x', 0n, prize - wager, WAITING_RANDOMNESS, true, 0n]);
      }
    }
  });

  it('starts a round from the wager and gameData alone', async () => {
    const changes = { sessionId: 0, escrowedStake: 5, reservedProfit: 9, step: 3, gameState: '0x1234' };
    expect(await game.onSessionStart(contextOf(20, top, changes))).to.deep.equal(
      await game.onSessionStart(contextOf(20, top)),
    );
  });

  it('takes no player action and forfeits nothing', async () => {
    await expect(game.onPlayerAction(contextOf(20, top), '0x')).to.be.revertedWithCustomError(game, 'NoPlayerAction');
    expect(await game.quoteForfeitPayout(contextOf(20, top))).to.equal(0);
  });

  for (const [what, gameData, error] of BAD_GAME_DATA) {
    it(`refuses gameData that is ${what}, in every call`, async () => {
      for (const call of callsFor(20, gameData)) await expect(call()).to.be.revertedWithCustomError(game, error);
    });
  }

  it('sells the 25 tickets and no other', async () => {
    const sold = [];
    for (let points = 16; points >= 0; points--) {
      for (let id = 0; id <= 16; id++) {
        await game.quoteCaps(20, words(points, id)).then(
          () => sold.push(words(points, id)),
          (error) => expect(error.message).to.include(`UnlistedTicket(${points}, ${id})`),
        );
      }
    }
    expect(sold).to.deep.equal(PAYTABLE.map(encodeGameData));
  });

  it('refuses a wager whose prize would not fit uint128, and names the limit', async () => {
    for (const listing of PAYTABLE) {
      const most = maxWagerOf(listing);
      // The last of these overflows to a small product.
      for (const wager of [most + 1n, 2n ** 256n - 1n, 2n ** 256n / BigInt(97 * listing.paths) + 1n]) {
        for (const call of callsFor(wager, encodeGameData(listing))) {
          await expect(call()).to.be.revertedWithCustomError(game, 'WagerTooLarge').withArgs(wager, most);
        }
      }
    }
  });
});
