// Plays bet -> VRF -> payout on a fresh local chain, through every method of the bridge, and prints each step.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect, PortMessenger } from 'penpal';
import { parseUnits } from 'viem';
import { parseSnapshot, type Snapshot } from '../src/bridge/snapshot.ts';
import { startDevnet } from '../src/devnet/devnet.ts';
import { type BridgeMethods, bridgeMethods, pushSnapshots } from '../src/devnet/host/core/bridge.ts';
import { HostState } from '../src/devnet/host/core/host-state.ts';
import { parseManifest } from '../src/devnet/host/core/manifest.ts';
import { DEFAULT_QUIRKS } from '../src/devnet/host/core/quirks.ts';
import { beatsOf, encodeGameData, formatPrice, priceOf, settle } from '../src/sdk/replay/index.ts';
import { formatAmount } from '../src/sdk/replay/receipt/amount.ts';

const BET = { board: '8-5', ticket: 'came-back' } as const;
const WAGER = parseUnits('20', 18);
const gameData = encodeGameData(BET);

const say = (step: string, text: string) => console.log(`${step.padEnd(27)}${text}`);
const money = (units: bigint | null) => `${formatAmount(units ?? 0n, 18)} chUSD`;

const { client, deployment, url, stop } = await startDevnet();
const manifest = parseManifest(JSON.parse(readFileSync('src/web/public/game.manifest.json', 'utf8')));
const host = new HostState({ client, deployment, manifest, quirks: DEFAULT_QUIRKS });
const { port1, port2 } = new MessageChannel();

let latest: Snapshot | undefined;
let onPush = () => {};
const setState = (snapshot: unknown) => {
  latest = parseSnapshot(snapshot);
  onPush();
};
const hostEnd = connect<{ setState: typeof setState }>({
  messenger: new PortMessenger({ port: port1 }),
  methods: bridgeMethods(host, (height) => say('reportContentSize', `the host makes room for ${height} px`)),
});
const casino = await connect<BridgeMethods>({ messenger: new PortMessenger({ port: port2 }), methods: { setState } })
  .promise;

/** Waits for a snapshot in which `find` finds something. */
async function pushed<Found>(find: (snapshot: Snapshot) => Found | false | undefined): Promise<Found> {
  for (;;) {
    const found = latest && find(latest);
    if (found) return found;
    await new Promise<void>((resolve, reject) => {
      onPush = resolve;
      setTimeout(reject, 60_000, new Error('The host has pushed nothing for a minute.')).unref();
    });
  }
}

async function bet(): Promise<string> {
  const { sessionKey, transactionHash } = await casino.openSession({ wager: String(WAGER), gameData });
  say('\nopenSession ', ` ${money(WAGER)} on ${BET.board} ${BET.ticket}, transaction ${transactionHash}`);
  return (await pushed(({ rows }) => rows.find((row) => row.sessionKey === sessionKey))).id;
}

async function reveal(sessionId: string, payout: bigint, before: bigint): Promise<void> {
  assert.equal(latest?.balance, before - WAGER, 'The host must withhold the payout.');
  await casino.revealOutcome({ sessionId });
  const { balance } = await pushed((snapshot) => snapshot.balance === before - WAGER + payout && snapshot);
  assert.equal(await host.casino.balanceOf(), balance, 'The shown balance must be the one on chain.');
  say('revealOutcome', `shown balance ${money(before - WAGER)} -> ${money(balance)}, the same as on chain`);
}

async function playRound(): Promise<boolean> {
  const before = await host.casino.balanceOf();
  const sessionId = await bet();
  const { word, result } = await pushed(({ rows }) => {
    const row = rows.find(({ id }) => id === sessionId);
    return row?.kind === 'finished' && row.result.ending === 'menu' && row.words.length > 0
      ? { word: row.words[0], result: { ...row.result.outcome, payout: row.result.payout } }
      : false;
  });
  const expected = settle(BET, WAGER, word);
  assert.deepEqual([result.pathId, result.payout], [expected.pathId, expected.payout], 'The SDK must agree.');
  const scores = beatsOf(BET, result.pathId).map((beat) => `${beat.winnerPoints}-${beat.loserPoints}`);
  say('setState', `round ${sessionId} settled by word ${word}`);
  say('', `path ${result.pathId}: ${scores.join(' ')}`);
  say('', `${result.won ? 'won' : 'lost'}, payout ${money(result.payout)}; the SDK agrees`);

  const [request] = (await casino.getRandomnessVerification({ sessionId })).requests;
  assert.ok('valid' in request && request.valid, 'The VRF proof must hold.');
  say('getRandomnessVerification', JSON.stringify(request.checks));
  await reveal(sessionId, result.payout, before);
  return result.won;
}

async function refused(method: string, call: Promise<unknown>, cause: RegExp): Promise<void> {
  await assert.rejects(call, cause);
  await call.catch((error) => say(method, `refused, as it must be. ${error.message}`));
}

async function playStuckRound(): Promise<void> {
  host.setQuirks({ stuck: 'on' });
  const before = await host.casino.balanceOf();
  const sessionId = await bet();
  say('', `the randomness of round ${sessionId} is stuck`);
  await refused('submitAction', casino.submitAction({ sessionId, actionData: '0x' }), /InvalidSessionPhase/);
  await refused('cancelStuckRandomness', casino.cancelStuckRandomness({ sessionId }), /DeadlineNotPassed/);
  await client.mine({ blocks: 15 });
  await casino.cancelStuckRandomness({ sessionId });
  await pushed(({ rows: [row] }) => row.kind === 'finished' && row.result.ending === 'refunded');
  say('cancelStuckRandomness', `15 blocks later: ${money(WAGER)} refunded`);
  await reveal(sessionId, WAGER, before);
}

try {
  say('chain', `${url}, Replay at ${deployment.game}, VRF coordinator at ${deployment.vrf.coordinator}`);
  await host.start();
  const game = await hostEnd.promise;
  pushSnapshots(host, (snapshot) => void game.setState(snapshot));
  const { walletStatus, balance } = await pushed((snapshot) => snapshot);
  say('setState', `wallet ${walletStatus}, balance ${money(balance)}`);
  await casino.reportContentSize({ minHeight: 720 });
  const { maxWager } = await casino.getMaxWager({ gameData });
  say('getMaxWager', `${money(BigInt(String(maxWager)))} at ${formatPrice(priceOf(BET))}x`);
  // The words are really random, so it bets until one wins.
  while (!(await playRound()));
  await playStuckRound();
  console.log('\nEvery bridge method answered, and every balance matched the chain.');
} finally {
  await host.stop();
  port1.close();
  await stop();
}
