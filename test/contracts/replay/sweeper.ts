import hre from 'hardhat';
import { readArtifact } from '../../../src/devnet/artifacts.ts';
import { client } from '../support/chain.ts';

// Hardhat traces memory, so a larger batch is slower for each word.
const WORDS_PER_CALL = 50;

/** Gives a function that answers many words from one context, against the deployed facet. */
export async function deploySweeper(game) {
  const { target: address } = await hre.ethers.deployContract('Sweeper');
  const { abi } = readArtifact('Sweeper');
  return async (context, words) => {
    const results = [];
    for (let from = 0; from < words.length; from += WORDS_PER_CALL) {
      const args = [game.target, context, words.slice(from, from + WORDS_PER_CALL)];
      results.push(...(await client.readContract({ address, abi, functionName: 'settleAll', args })));
    }
    return results;
  };
}
