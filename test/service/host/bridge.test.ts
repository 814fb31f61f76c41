import { afterAll, expect, it, onTestFinished } from 'vitest';
import { startDevnet } from '../../../src/devnet/devnet.ts';
import { bridgeMethods, pushSnapshots } from '../../../src/devnet/host/core/bridge.ts';
import { HostState } from '../../../src/devnet/host/core/host-state.ts';
import { DEFAULT_QUIRKS } from '../../../src/devnet/host/core/quirks.ts';
import { verifyRequest } from '../../../src/devnet/vrf/inspect.ts';
import { toWord } from '../../../src/sdk/bytes.ts';
import { encodeGameData } from '../../../src/sdk/replay/index.ts';

const { client, deployment, stop } = await startDevnet();
afterAll(stop);

const gameData = encodeGameData({ board: '8-5', ticket: 'four-down' });
const PATIENT = { timeout: 120_000 };

async function startHost(change = {}) {
  const quirks = { ...DEFAULT_QUIRKS, ...change };
  const host = await new HostState({ client, deployment, manifest: { gameId: 'replay' }, quirks }).start();
  onTestFinished(() => host.stop());
  const pushes = [];
  pushSnapshots(host, (snapshot) => pushes.push(snapshot));
  return { host, pushes, methods: bridgeMethods(host, () => {}), newest: () => pushes.at(-1).sessions.items[0] };
}

it('pushes a thin result before openSession resolves, fills it in, and really checks its proof', async () => {
  const { methods, newest } = await startHost({ race: 'on', fast: '0', indexed: '3000' });
  const opening = methods.openSession({ wager: '100', gameData });
  expect(newest()).toMatchObject({ sessionId: expect.stringMatching(/^pending:/), phase: 1, raw: { gameData } });
  const { sessionKey } = await opening;
  expect(newest()).toMatchObject({ sessionKey, phaseName: 'SETTLED', raw: { gameData } });
  expect(newest().raw.randomnessRequests).toBeUndefined();
  await expect.poll(() => newest().raw.randomnessRequests, PATIENT).toMatchObject([{ nonce: '1', fulfilled: true }]);

  const [request] = (await methods.getRandomnessVerification(newest())).requests;
  expect([request.valid, request.checks]).toEqual([true, { vrfProofValid: true, vrfBetaMatchesRandomness: true }]);
  expect(request.artifacts).not.toHaveProperty('enclaveSignature');
  const swapped = await verifyRequest(client, deployment.vrf, { ...request, randomness: toWord(1) });
  expect([swapped.valid, swapped.checks]).toEqual([false, { vrfProofValid: true, vrfBetaMatchesRandomness: false }]);
});

it("names the facet's error for a bet over its own limit, and restores the row list and the balance", async () => {
  const { methods, pushes } = await startHost();
  const before = pushes.at(-1);
  const { maxWager } = await methods.getMaxWager({ gameData });
  const opening = methods.openSession({ wager: String((BigInt(maxWager) * 1001n) / 1000n), gameData });
  expect(pushes.at(-1).balances).not.toEqual(before.balances);
  await expect(opening).rejects.toThrow('LocalCasinoHost__BetRiskExceedsLimit');
  expect(pushes.at(-1)).toEqual(before);
  await expect(methods.openSession({ wager: maxWager, gameData })).resolves.toHaveProperty('sessionKey');
});

it('refuses bad input, unknown rounds, and every transaction of a wallet that is not ready', async () => {
  const { host, methods } = await startHost({ verification: 'unsupported' });
  const input = { wager: '1', gameData, sessionId: '999', actionData: '0x' };
  await expect(methods.openSession({ ...input, wager: '1.5' })).rejects.toThrow('"wager" is wrong');
  await expect(methods.cancelStuckRandomness(input)).rejects.toThrow('not synced yet');
  expect(await methods.getRandomnessVerification(input)).toMatchObject({ supported: false });
  host.setQuirks({ wallet: 'disconnected' });
  for (const name of ['openSession', 'submitAction', 'cancelStuckRandomness']) {
    await expect(methods[name](input)).rejects.toThrow('The wallet is not ready: disconnected.');
  }
});
