import { expect } from 'chai';
import hre from 'hardhat';
import { keccak256, toWord } from '../../../src/sdk/bytes.ts';
import { encodeGameData, PAYTABLE } from '../../../src/sdk/replay/index.ts';
import { words } from '../../support/bad-game-data.ts';
import { readVectors } from '../../support/vectors.ts';
import { contextOf } from '../support/chain.ts';
import { bytecodeSize, describeCosts, executionGas, expectSnapshot } from '../support/snapshot.ts';
import { customData, liveFacet, ticketOfRecord } from './live-facet.ts';

const WAGER = 10n ** 18n;
const WORDS_PER_TICKET = 8;
const sum = (values) => values.reduce((total, value) => total + value);

describeCosts('Replay: costs', () => {
  /** Collects the gas of each call by its name, and gives the means and their total. */
  function meter(game) {
    const gas = {};
    return {
      async measure(name, ...args) {
        gas[name] = [...(gas[name] ?? []), await executionGas(game[name], ...args)];
      },
      means() {
        const means = Object.entries(gas).map(([name, values]) => [name, Math.round(sum(values) / values.length)]);
        return { ...Object.fromEntries(means), total: sum(means.map(([, mean]) => mean)) };
      },
    };
  }

  async function measureOpening({ measure }, wager, gameData) {
    await measure('quoteCaps', wager, gameData);
    await measure('quoteRiskParams', wager, gameData);
    await measure('onSessionStart', contextOf(wager, gameData));
  }

  it('keeps a menu round, a custom round and a further stretch within their limits, and has not drifted', async () => {
    const game = await hre.ethers.deployContract('Replay');
    const facet = liveFacet(game);
    const [menu, custom, stretch] = [meter(game), meter(game), meter(game)];

    for (const gameData of PAYTABLE.map(encodeGameData)) {
      await measureOpening(menu, WAGER, gameData);
      for (let n = 0; n < WORDS_PER_TICKET; n++) {
        await menu.measure('onRandomness', contextOf(WAGER, gameData), keccak256(gameData, toWord(n)));
      }
    }

    for (const { record } of readVectors('ticket').filter(({ unsold }) => !unsold)) {
      const [ticket, wager, [first, ...later]] = [ticketOfRecord(record), BigInt(record.wager), record.draws];
      const unbroken = facet.round(wager, customData(ticket));
      await measureOpening(custom, wager, customData(ticket));
      await custom.measure('onRandomness', unbroken.at((await unbroken.start()).newGameState), first.word);

      const live = facet.round(wager, customData(ticket, first.until));
      let step = await live.draw((await live.start()).newGameState, first.word);
      for (const { until, word } of later) {
        await stretch.measure('onPlayerAction', live.at(step.newGameState), words(until));
        step = await live.act(step.newGameState, until);
        await stretch.measure('onRandomness', live.at(step.newGameState), word);
        step = await live.draw(step.newGameState, word);
      }
    }

    const gas = { menuRound: menu.means(), customRound: custom.means(), furtherStretch: stretch.means() };
    expectSnapshot('replay', { gas, bytecodeBytes: await bytecodeSize('Replay') });
    expect(gas.menuRound.total).to.be.at.most(8_000);
    expect(gas.customRound.total).to.be.at.most(17_000);
    expect(gas.furtherStretch.total).to.be.at.most(9_500);
  });
});
