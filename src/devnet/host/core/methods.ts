import * as v from 'valibot';
import { BaseError, ContractFunctionRevertedError, type Hex, isHex } from 'viem';
import { wagerWithin } from '../../../bridge/limits.ts';
import { decodeGameData } from '../../../sdk/replay/codec.ts';
import { bigintSchema, parseWith } from '../../../sdk/schema.ts';
import type { Lobby } from './lobby.ts';
import type { OptimisticBet } from './snapshot.ts';
import { verifyRequest } from './verification.ts';

const hex = v.custom<Hex>((input) => isHex(input), 'must be hex');
const read = <Entries extends v.ObjectEntries>(input: unknown, entries: Entries) =>
  parseWith(v.object(entries), input, 'input');
const sessionIdOf = (input: unknown) => read(input, { sessionId: v.string() }).sessionId;
const never = () => new Promise<never>(() => {});

export type BridgeMethods = ReturnType<typeof bridgeMethods>;

/** Every method that a casino offers its game. */
export function bridgeMethods(lobby: Lobby, onContentSize: (minHeight: number) => void) {
  const { casino, purse } = lobby;
  const { client, deployment } = lobby.options;

  function assertReady() {
    if (lobby.quirks.wallet !== 'ready') throw new Error(`The wallet is not ready: ${lobby.quirks.wallet}.`);
  }

  function sessionBytes(sessionId: string): Hex {
    const bytes = lobby.feeds.onChain.get(sessionId)?.bytes;
    if (!bytes) throw new Error(`The state of round ${sessionId} is not synced yet. Try again.`);
    return bytes;
  }

  async function transact<Result>(send: () => Promise<Result>): Promise<Result> {
    const result = await lobby.inTurn(send).catch(nameRevert);
    // The timed polls report a chain that has gone away.
    lobby.poll().catch(() => {});
    return result;
  }

  async function place(wager: bigint, gameData: Hex) {
    const bet: OptimisticBet = { uuid: crypto.randomUUID(), wager, gameData, openedAt: Math.floor(Date.now() / 1000) };
    const hold = purse.hold(wager);
    lobby.optimistic.unshift(bet);
    lobby.changed();
    try {
      return await transact(async () => {
        if (lobby.quirks.open === 'rejects') throw new Error('The transaction failed.');
        await lobby.alignChain();
        const { sessionId, transactionHash } = await casino.openSession(wager, gameData);
        hold.id = bet.id = String(sessionId);
        return { id: bet.id, transactionHash };
      });
    } catch (error) {
      lobby.optimistic = lobby.optimistic.filter((other) => other !== bet);
      purse.release(hold, wager);
      lobby.changed();
      throw error;
    }
  }

  function resultPushed(id: string): Promise<void> {
    return new Promise((resolve) => {
      const stop = lobby.subscribe(() => {
        if (!lobby.sessions().some((session) => session.id === id && session.payout !== undefined)) return;
        stop();
        resolve();
      });
    });
  }

  return {
    async openSession(input: unknown) {
      const { wager, gameData } = read(input, { wager: bigintSchema, gameData: hex });
      const { open, race } = lobby.quirks;
      assertReady();
      if (open === 'silent') await never();
      const { id, transactionHash } = await place(wager, gameData);
      if (open === 'silent-lands') await never();
      if (open === 'rejects-lands') throw new Error('No receipt came for the transaction.');
      if (race === 'on') await resultPushed(id);
      return { sessionKey: `${client.chain.id}:${id}`, transactionHash };
    },

    async submitAction(input: unknown) {
      const { actionData, approvalAmount } = read(input, {
        actionData: hex,
        approvalAmount: v.optional(bigintSchema, 0),
      });
      assertReady();
      const bytes = sessionBytes(sessionIdOf(input));
      purse.add(-approvalAmount);
      lobby.changed();
      try {
        return { transactionHash: await transact(() => casino.submitAction(bytes, actionData, approvalAmount)) };
      } catch (error) {
        purse.add(approvalAmount);
        lobby.changed();
        throw error;
      }
    },

    async cancelStuckRandomness(input: unknown) {
      assertReady();
      const bytes = sessionBytes(sessionIdOf(input));
      return { transactionHash: await transact(() => casino.cancelStuckRandomness(bytes)) };
    },

    async revealOutcome(input: unknown) {
      purse.reveal(sessionIdOf(input));
      lobby.changed();
    },

    async reportContentSize(input: unknown) {
      onContentSize(read(input, { minHeight: v.pipe(v.number(), v.finite()) }).minHeight);
    },

    async getRandomnessVerification(input: unknown) {
      const chainId = client.chain.id;
      if (lobby.quirks.verification === 'unsupported') return { supported: false, chainId, requests: [] };
      const session = lobby.feeds.indexed.sessions.get(sessionIdOf(input));
      if (!session) throw new Error('The round is not indexed yet.');
      const requests = await Promise.all(session.requests.map((word) => verifyRequest(client, deployment.vrf, word)));
      return { supported: true, chainId, routerAddress: deployment.vrf.coordinator, requests };
    },

    async getMaxWager(input: unknown) {
      const bet = decodeGameData(read(input, { gameData: hex }).gameData);
      if (lobby.quirks.maxWager === 'unknown') return { kind: 'unknown' };
      return { kind: 'limit', maxWager: String(wagerWithin(lobby.vault.maxReservedProfit, bet)) };
    },
  };
}

/** Only an error's message crosses the bridge, so the contract's own error goes into it. */
function nameRevert(error: unknown): never {
  if (!(error instanceof BaseError)) throw error;
  const revert = error.walk((cause) => cause instanceof ContractFunctionRevertedError);
  const data = revert instanceof ContractFunctionRevertedError ? revert.data : undefined;
  const cause = data ? `${data.errorName}(${(data.args ?? []).join(', ')})` : error.details || error.shortMessage;
  throw new Error(`The transaction failed: ${cause}`);
}
