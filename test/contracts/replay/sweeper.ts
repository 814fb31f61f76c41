import hre from 'hardhat';
import { readArtifact } from '../../../src/devnet/artifacts.ts';
import { encodeGameData } from '../../../src/sdk/replay/index.ts';
import { client, contextOf } from '../support/chain.ts';

// Few enough for the block gas limit, even in a build instrumented for coverage.
const WORDS_PER_CALL = 500;

/** Gives a function that settles one bet on many words against the deployed facet. */
export async function deploySweeper(game) {
  const { target: address } = await hre.ethers.deployContract('Sweeper');
  const { abi } = readArtifact('Sweeper');
  return async (bet, wager, words) => {
    const results = [];
    for (let from = 0; from < words.length; from += WORDS_PER_CALL) {
      const args = [game.target, contextOf(wager, encodeGameData(bet)), words.slice(from, from + WORDS_PER_CALL)];
      results.push(...(await client.readContract({ address, abi, functionName: 'settleAll', args })));
    }
    return results;
  };
}
