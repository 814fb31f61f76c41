// The casino's end of the bridge: the methods that a game calls, and the snapshots that are pushed to it.
import * as v from 'valibot';
import { BaseError, ContractFunctionRevertedError, type Hex, isHex } from 'viem';
import { wagerWithin } from '../../../bridge/limits.ts';
import { decodeGameData } from '../../../sdk/replay/codec.ts';
import { bigintSchema, parseWith } from '../../../sdk/schema.ts';
import { verifyRequest } from '../../vrf/inspect.ts';
import type { HostState } from './host-state.ts';
import type { HostSnapshot, OptimisticBet } from './snapshot.ts';

const REPEAT_MS = 200;

const hex = v.custom<Hex>((input) => isHex(input), 'must be hex');
const read = <Entries extends v.ObjectEntries>(input: unknown, entries: Entries) =>
  parseWith(v.object(entries), input, 'input');
const sessionIdOf = (input: unknown) => read(input, { sessionId: v.string() }).sessionId;
const never = () => new Promise<never>(() => {});

export type BridgeMethods = ReturnType<typeof bridgeMethods>;

/** Every method that a casino offers its game. */
export function bridgeMethods(host: HostState, onContentSize: (minHeight: number) => void) {
  const { casino, shownBalance } = host;
  const { client, deployment } = host.options;

  function assertReady() {
    if (host.quirks.wallet !== 'ready') throw new Error(`The wallet is not ready: ${host.quirks.wallet}.`);
  }

  function sessionBytes(sessionId: string): Hex {
    const bytes = host.feeds.onChain.get(sessionId)?.bytes;
    if (!bytes) throw new Error(`The state of round ${sessionId} is not synced yet. Try again.`);
    return bytes;
  }

  async function transact<Result>(send: () => Promise<Result>): Promise<Result> {
    const result = await host.enqueue(send).catch(nameRevert);
    // The timed polls report a chain that has gone away.
    host.poll().catch(() => {});
    return result;
  }

  async function place(wager: bigint, gameData: Hex) {
    const bet: OptimisticBet = { uuid: crypto.randomUUID(), wager, gameData, openedAt: Math.floor(Date.now() / 1000) };
    const hold = shownBalance.hold(wager);
    host.optimistic.unshift(bet);
    host.changed();
    try {
      return await transact(async () => {
        if (host.quirks.open === 'rejects') throw new Error('The transaction failed.');
        await host.applyChainSwitches();
        const { sessionId, transactionHash } = await casino.openSession(wager, gameData);
        hold.id = bet.id = String(sessionId);
        return { id: bet.id, transactionHash };
      });
    } catch (error) {
      host.optimistic = host.optimistic.filter((other) => other !== bet);
      shownBalance.release(hold, wager);
      host.changed();
      throw error;
    }
  }

  function resultPushed(id: string): Promise<void> {
    return new Promise((resolve) => {
      const stop = host.revision.listen(() => {
        if (!host.sessions().some((session) => session.id === id && session.payout !== undefined)) return;
        stop();
        resolve();
      });
    });
  }

  return {
    async openSession(input: unknown) {
      const { wager, gameData } = read(input, { wager: bigintSchema, gameData: hex });
      const { open, race } = host.quirks;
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
      shownBalance.add(-approvalAmount);
      host.changed();
      try {
        return { transactionHash: await transact(() => casino.submitAction(bytes, actionData, approvalAmount)) };
      } catch (error) {
        shownBalance.add(approvalAmount);
        host.changed();
        throw error;
      }
    },

    async cancelStuckRandomness(input: unknown) {
      assertReady();
      const bytes = sessionBytes(sessionIdOf(input));
      return { transactionHash: await transact(() => casino.cancelStuckRandomness(bytes)) };
    },

    async revealOutcome(input: unknown) {
      shownBalance.reveal(sessionIdOf(input));
      host.changed();
    },

    async reportContentSize(input: unknown) {
      onContentSize(read(input, { minHeight: v.pipe(v.number(), v.finite()) }).minHeight);
    },

    async getRandomnessVerification(input: unknown) {
      const chainId = client.chain.id;
      if (host.quirks.verification === 'unsupported') return { supported: false, chainId, requests: [] };
      const session = host.feeds.indexed.sessions.get(sessionIdOf(input));
      if (!session) throw new Error('The round is not indexed yet.');
      const requests = await Promise.all(session.requests.map((word) => verifyRequest(client, deployment.vrf, word)));
      return { supported: true, chainId, routerAddress: deployment.vrf.coordinator, requests };
    },

    async getMaxWager(input: unknown) {
      const bet = decodeGameData(read(input, { gameData: hex }).gameData);
      if (host.quirks.maxWager === 'unknown') return { kind: 'unknown' };
      return { kind: 'limit', maxWager: String(wagerWithin(host.vault.maxReservedProfit, bet)) };
    },
  };
}

/** Pushes a snapshot now and whenever its JSON changes. Returns a function that pushes one regardless. */
export function pushSnapshots(host: HostState, setState: (snapshot: HostSnapshot) => void): () => void {
  let pushed = '';
  const push = (snapshot: HostSnapshot) => {
    const json = JSON.stringify(snapshot);
    if (json === pushed) return;
    pushed = json;
    setState(JSON.parse(json));
  };
  const repeat = () => setState(JSON.parse(pushed));

  if (host.quirks.emptyFirst === 'on') push(host.snapshot([]));
  push(host.snapshot());
  host.revision.listen(() => push(host.snapshot()));
  host.timers.every('repeat', REPEAT_MS, async () => host.quirks.repeat === 'on' && repeat());
  return repeat;
}

/** Only an error's message crosses the bridge, so the contract's own error goes into it. */
function nameRevert(error: unknown): never {
  if (!(error instanceof BaseError)) throw error;
  const revert = error.walk((cause) => cause instanceof ContractFunctionRevertedError);
  const data = revert instanceof ContractFunctionRevertedError ? revert.data : undefined;
  const cause = data ? `${data.errorName}(${(data.args ?? []).join(', ')})` : error.details || error.shortMessage;
  throw new Error(`The transaction failed: ${cause}`);
}
