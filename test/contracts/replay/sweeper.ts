import hre from 'hardhat';
import { readArtifact } from '../../../src/devnet/artifacts.ts';
import { encodeGameData } from '../../../src/sdk/replay/index.ts';
import { client, contextOf } from '../support/chain.ts';

// Hardhat traces memory, so a larger batch is slower for each word.
const WORDS_PER_CALL = 50;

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
