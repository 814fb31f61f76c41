import { expect } from 'chai';
import hre from 'hardhat';
import { keccak256, toWord } from '../../../src/sdk/bytes.ts';
import { encodeGameData, PAYTABLE } from '../../../src/sdk/replay/index.ts';
import { contextOf } from '../support/chain.ts';
import { bytecodeSize, describeCosts, executionGas, expectSnapshot } from '../support/snapshot.ts';

const WAGER = 10n ** 18n;
const WORDS_PER_TICKET = 8;
const mean = (values) => Math.round(values.reduce((sum, value) => sum + value) / values.length);

describeCosts('Replay: costs', () => {
  it('averages under 8,000 gas a round, and has not drifted', async () => {
    const game = await hre.ethers.deployContract('Replay');
    const gas = { quoteCaps: [], quoteRiskParams: [], onSessionStart: [], onRandomness: [] };
    for (const listing of PAYTABLE) {
      const gameData = encodeGameData(listing);
      const ctx = contextOf(WAGER, gameData);
      gas.quoteCaps.push(await executionGas(game.quoteCaps, WAGER, gameData));
      gas.quoteRiskParams.push(await executionGas(game.quoteRiskParams, WAGER, gameData));
      gas.onSessionStart.push(await executionGas(game.onSessionStart, ctx));
      for (let n = 0; n < WORDS_PER_TICKET; n++) {
        gas.onRandomness.push(await executionGas(game.onRandomness, ctx, keccak256(gameData, toWord(n))));
      }
    }
    const means = Object.fromEntries(Object.entries(gas).map(([name, values]) => [name, mean(values)]));
    const round = Object.values(means).reduce((sum, value) => sum + value);
    expectSnapshot('replay', { gas: { ...means, round }, bytecodeBytes: await bytecodeSize('Replay') });
    expect(round).to.be.at.most(8000);
  });
});
