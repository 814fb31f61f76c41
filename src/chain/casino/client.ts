import { type Account, type Address, type Client, erc20Abi, getContract, type Hash, type Hex } from 'viem';
import { casinoAbi } from '../abi/casino.ts';
import { replayAbi } from '../abi/replay.ts';
import { waitForSuccess } from '../transaction.ts';
import { sessionEvents } from './session.ts';

/** A game at a casino, played against one vault in that vault's token. */
export interface CasinoGame {
  readonly casino: Address;
  readonly game: Address;
  readonly vault: Address;
  readonly token: Address;
}

// The game's errors pass through the casino, so they need names here too.
const abi = [...casinoAbi, ...replayAbi.filter((item) => item.type === 'error')];

/**
 * One player's transactions at a casino. Each call resolves when its transaction has been mined.
 * A `session` is a round's newest packed bytes, from its last `CasinoSessionAdvanced` event.
 */
export function casinoClient(client: Client, at: CasinoGame, player: Account | Address) {
  const { write } = getContract({ address: at.casino, abi, client: { wallet: client } });
  const token = getContract({ address: at.token, abi: erc20Abi, client: { public: client, wallet: client } });
  const asPlayer = { account: player, chain: client.chain ?? null };
  const address = typeof player === 'string' ? player : player.address;
  const mined = async (sending: Promise<Hash>) => waitForSuccess(client, await sending, 'tokens');

  async function allow(amount: bigint): Promise<void> {
    if (amount === 0n || (await token.read.allowance([address, at.casino])) >= amount) return;
    await mined(token.write.approve([at.casino, amount], asPlayer));
  }

  return {
    balanceOf: (owner: Address = address) => token.read.balanceOf([owner]),

    async openSession(wager: bigint, gameData: Hex) {
      await allow(wager);
      const { logs, transactionHash, blockNumber } = await mined(
        write.openSession([at.game, at.vault, wager, gameData], asPlayer),
      );
      const [opened] = sessionEvents(at.casino, logs);
      return { sessionId: opened.args.sessionId, transactionHash, blockNumber };
    },

    /** `approvalAmount` is what the action adds to the stake. */
    async submitAction(session: Hex, actionData: Hex, approvalAmount = 0n): Promise<Hash> {
      await allow(approvalAmount);
      return (await mined(write.submitAction([session, actionData], asPlayer))).transactionHash;
    },

    async cancelStuckRandomness(session: Hex): Promise<Hash> {
      return (await mined(write.cancelStuckRandomness([session], asPlayer))).transactionHash;
    },

    /** Anyone may end a round whose player has let the deadline for an action pass. The payout goes to that player. */
    async forfeitExpiredSession(session: Hex): Promise<Hash> {
      return (await mined(write.forfeitExpiredSession([session], asPlayer))).transactionHash;
    },
  };
}
