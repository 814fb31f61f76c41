import { expect } from 'chai';
import hre from 'hardhat';
import { localCasino } from '../../../src/devnet/casino/local.ts';
import { inspectFulfilment } from '../../../src/devnet/vrf/inspect.ts';
import { isValidProof, prove, randomScalar, wordOf } from '../../../src/devnet/vrf/proof.ts';
import { encodeGameData, encodeGameState, settle } from '../../../src/sdk/replay/index.ts';
import { client, deployLocalCasino } from '../support/chain.ts';

const bet = { board: '8-5', ticket: 'came-back' };

describe("Chainlink's coordinator and the oracle", () => {
  let deployment, oracle, coordinator, table;

  beforeEach(async () => {
    ({ deployment, oracle } = await deployLocalCasino());
    coordinator = await hre.ethers.getContractAt('VRFCoordinatorV2_5', deployment.vrf.coordinator);
    table = localCasino(client, deployment, 6);
  });

  it('settle rounds with the word that each proof yields', async () => {
    for (let round = 0; round < 5; round++) {
      const before = await table.balanceOf();
      await table.openSession(1_000_000n, encodeGameData(bet));
      const { requestId } = (await table.events()).at(-1).args;
      expect(await inspectFulfilment(client, deployment.vrf, requestId)).to.equal(undefined);

      await oracle.fulfilPending();
      const { randomness, payout, gameState } = (await table.events()).at(-1).args;
      const expected = settle(bet, 1_000_000n, randomness);
      expect([payout, gameState]).to.deep.equal([expected.payout, encodeGameState(expected)]);
      expect(await table.balanceOf()).to.equal(before - 1_000_000n + payout);
      expect(await inspectFulfilment(client, deployment.vrf, requestId)).to.include({
        proofValid: true,
        word: randomness,
      });
    }
  });

  it('refuse an altered proof, one for another block, one by another key, and a replay', async () => {
    await table.openSession(1n, encodeGameData(bet));
    const [request] = await oracle.takeRequests();
    const [proof, commitment] = oracle.answerFor(request);
    const [otherBlock] = oracle.answerFor({ ...request, blockHash: hre.ethers.id('another block') });
    const fulfil = (attempt) => coordinator.fulfillRandomWords(attempt, commitment, false);

    for (const bad of [{ ...proof, s: proof.s + 1n }, otherBlock, { ...proof, gamma: [1n, 1n] }]) {
      expect(isValidProof(bad, request.blockHash)).to.equal(false);
      await expect(fulfil(bad)).to.be.reverted;
    }
    const otherKey = prove(randomScalar(), proof.seed, request.blockHash);
    await expect(fulfil(otherKey)).to.be.revertedWithCustomError(coordinator, 'NoSuchProvingKey');

    expect(isValidProof(proof, request.blockHash)).to.equal(true);
    await expect(fulfil(proof)).to.emit(coordinator, 'RandomWordsFulfilled');
    await expect(fulfil(proof)).to.be.revertedWithCustomError(coordinator, 'NoCorrespondingRequest');
  });

  it('leave the oracle no choice of word, and wait for the confirmations that were asked for', async () => {
    await table.openSession(1n, encodeGameData(bet));
    const [request] = await oracle.takeRequests();
    const [[first], [second]] = [oracle.answerFor(request), oracle.answerFor(request)];
    expect(first.s).not.to.equal(second.s);
    expect(wordOf(first)).to.equal(wordOf(second));
    expect((await oracle.fulfil(request)).blockNumber).to.equal(request.blockNumber + 2n);
  });

  it("name the casino's and the game's errors to the player", async () => {
    await expect(table.openSession(1n, '0x')).to.be.rejectedWith('MalformedGameData');
    await expect(table.openSession(10n ** 13n, encodeGameData(bet))).to.be.rejectedWith('BetRiskExceedsLimit');
  });
});
