import { type Address, getContract, type Hash, type Hex, parseEventLogs } from 'viem';
import { replayAbi } from '../../chain/abi/replay.ts';
import { localCasinoHostAbi } from '../abi/local-casino-host.ts';
import { testTokenAbi } from '../abi/test-token.ts';
import { ACCOUNTS, type LocalClient, mined } from '../local-client.ts';
import type { CasinoDeployment, TokenDecimals } from './deployment.ts';

// The game's errors pass through the casino, so they need names here too.
const abi = [...localCasinoHostAbi, ...replayAbi.filter((item) => item.type === 'error')];

/** One player's use of the local casino in one token. It works in a browser and in Node. */
export function casinoClient(
  client: LocalClient,
  deployment: CasinoDeployment,
  decimals: TokenDecimals = 18,
  player: Address = ACCOUNTS.player,
) {
  const { vault, token: tokenAddress } = deployment.banks[decimals];
  const casino = getContract({ address: deployment.casino, abi, client });
  const token = getContract({ address: tokenAddress, abi: testTokenAbi, client });
  const asPlayer = { account: player };

  async function approve(amount: bigint): Promise<void> {
    await mined(client, token.write.approve([casino.address, amount], asPlayer));
  }

  return {
    player,
    vault,
    casino,
    token,
    balanceOf: (owner: Address = player) => token.read.balanceOf([owner]),

    async openSession(wager: bigint, gameData: Hex): Promise<{ sessionId: bigint; transactionHash: Hash }> {
      await approve(wager);
      const args = [deployment.game, vault, wager, gameData] as const;
      const { logs, transactionHash } = await mined(client, casino.write.openSession(args, asPlayer));
      const [opened] = parseEventLogs({ abi, eventName: 'CasinoSessionOpened', logs });
      return { sessionId: opened.args.sessionId, transactionHash };
    },

    /** `session` is the round's newest bytes, from its last `CasinoSessionAdvanced`. */
    async submitAction(session: Hex, actionData: Hex, approvalAmount = 0n): Promise<Hash> {
      if (approvalAmount > 0n) await approve(approvalAmount);
      return (await mined(client, casino.write.submitAction([session, actionData], asPlayer))).transactionHash;
    },

    async cancelStuckRandomness(session: Hex): Promise<Hash> {
      return (await mined(client, casino.write.cancelStuckRandomness([session], asPlayer))).transactionHash;
    },

    /** The casino's session events in these blocks, every player's, oldest first. */
    async events(fromBlock = 0n, toBlock?: bigint) {
      const logs = await client.getLogs({ address: casino.address, fromBlock, toBlock });
      return parseEventLogs({
        abi,
        logs,
        eventName: ['CasinoSessionOpened', 'CasinoSessionAdvanced', 'CasinoSessionSettled'],
      });
    },

    /** While on, new rounds never get their word. Rounds that are waiting lose theirs on a change. */
    async setRandomnessStuck(on: boolean): Promise<void> {
      await mined(client, casino.write.setProvider([on ? deployment.chosenWordProvider : deployment.vrfProvider]));
    },

    async setStartsTwice(on: boolean): Promise<void> {
      await mined(client, casino.write.setStartsTwice([on]));
    },
  };
}

export type CasinoClient = ReturnType<typeof casinoClient>;
