// No program loses a round, whatever its node or the chain does.
import { createWalletClient, custom, erc20Abi, fallback, http, numberToHex, parseEther } from 'viem';
import { writeContract } from 'viem/actions';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  cancelRound,
  cashOut,
  findRound,
  listRounds,
  placeBet,
  playOn,
  waitForRound,
} from '../../../src/chain/casino/index.ts';
import { ACCOUNTS } from '../../../src/devnet/local-client.ts';
import { verifyDocument } from '../../../src/sdk/index.ts';
import { BadNode, SENDS } from '../../support/bad-node.ts';
import { wordWithWindow } from '../../support/paths.ts';
import { FOUR_DOWN, FUNDS, startCasino, walletOn } from './support.ts';

const wager = parseEther('20');
const order = { bet: FOUR_DOWN, wager };
const LOSING = wordWithWindow(1000);
const isSend = ({ method }) => SENDS.includes(method);
const stored = (value) => JSON.parse(JSON.stringify(value));
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

let casino, at, node, player, wallet, fromBlock;

const roundsOf = (address) => listRounds(casino.client, { ...at, player: address }, { fromBlock });
const signedSends = () => node.calls.filter(isSend).map(({ params }) => params[0]);
const mineAgain = (serializedTransaction) => casino.client.sendRawTransaction({ serializedTransaction });
const allow = (account, amount = FUNDS) =>
  writeContract(walletOn(casino.url, account), {
    address: at.token,
    abi: erc20Abi,
    functionName: 'approve',
    chain: null,
    args: [at.casino, amount],
  });

/** Picks the first `count` calls that `pick` does. */
function first(count, pick) {
  let left = count;
  return (call) => pick(call) && left-- > 0;
}

/** Makes each call of the node take a second, so that the wait for a missing transaction is soon over. */
function hurry() {
  const now = Date.now.bind(Date);
  vi.spyOn(Date, 'now').mockImplementation(() => now() + 1000 * node.calls.length);
}

/** The player's wallet, but `stale` answers each call for which it returns anything. */
function behind(stale) {
  const request = async (call) => {
    const answer = stale(call);
    return answer === undefined ? wallet.request(call) : answer;
  };
  return createWalletClient({
    account: player,
    transport: custom({ request }, { retryCount: 0 }),
    pollingInterval: 20,
  });
}

async function atBreak() {
  const placed = await placeBet(wallet, at, { ...order, until: 2 });
  await casino.deliver();
  return waitForRound(wallet, placed);
}

beforeAll(async () => {
  casino = await startCasino();
  at = casino.at;
  await allow(ACCOUNTS.player);
});

afterAll(() => casino.stop());

beforeEach(async () => {
  player = await casino.newPlayer();
  await allow(player);
  node = await BadNode.start(casino.url);
  wallet = walletOn(node.url, player);
  fromBlock = await casino.height();
});

afterEach(async () => {
  vi.restoreAllMocks();
  await casino.client.setAutomine(true);
  await node.stop();
});

describe.each(['a private key', "the node's own account"])('a bet from %s', (kind) => {
  beforeEach(() => {
    if (kind !== 'a private key') wallet = walletOn(node.url);
  });

  it('is found, and placed once, when the reply to its send is lost', async () => {
    const twin = await placeBet(wallet, at, order);
    node.faults.lostReply = isSend;
    const placed = await placeBet(wallet, at, order);
    expect(node.struck.lostReply).toBe(1);
    expect(await roundsOf(wallet.account.address)).toMatchObject([twin, placed]);
  });

  it("is found when that reply is lost and the node's logs are behind", async () => {
    node.faults = { lostReply: isSend, logLag: 2 ** 40 };
    hurry();
    const placed = await placeBet(wallet, at, order, { timeout: 2 ** 40 });
    expect(await roundsOf(wallet.account.address)).toMatchObject([placed]);
  });

  it('outlasts an outage of receipts', async () => {
    node.faults.down = first(40, ({ method }) => method === 'eth_getTransactionReceipt');
    const placed = await placeBet(wallet, at, order);
    expect([node.struck.down, await roundsOf(wallet.account.address)]).toMatchObject([40, [placed]]);
  });

  it('ends in an error that leads to the round, if the node dies as it takes the bet', async () => {
    node.faults = { lostReply: isSend, down: () => node.struck.lostReply > 0 };
    const error = await failureOf(placeBet(wallet, at, order, { timeout: 0 }));
    expect(error).toMatchObject({ name: 'BetPendingError', message: expect.stringContaining('may have been taken') });
    expect(error.message).not.toContain(node.url);
    await expect(waitForRound(wallet, error.round, { timeout: 50 })).rejects.toMatchObject({ name: 'BetPendingError' });
    node.faults = {};
    await casino.deliver();
    expect(await waitForRound(wallet, stored(error.round))).toMatchObject({ status: 'settled', wager, won: true });
  });

  it('cashes out once when the reply to that is lost', async () => {
    const round = await atBreak();
    node.faults.lostReply = isSend;
    expect(await cashOut(wallet, round)).toMatchObject({ status: 'cashed-out', payout: round.state.value });
    expect(node.struck.lostReply).toBe(1);
  });

  it('is pending while it waits in the pool', async () => {
    await casino.client.setAutomine(false);
    node.faults.lostReply = isSend;
    hurry();
    const error = await failureOf(placeBet(wallet, at, order, { timeout: 60_000 }));
    expect(error.name).toBe('BetPendingError');
    await casino.client.mine({ blocks: 1 });
    await casino.client.setAutomine(true);
    await casino.deliver();
    expect(await waitForRound(wallet, error.round)).toMatchObject({ status: 'settled' });
  });
});

describe('a send that never arrives', () => {
  it('is sent again with the same bytes, if they were signed here', async () => {
    node.faults.down = first(3, isSend);
    const placed = await placeBet(wallet, at, order);
    expect([signedSends().length, new Set(signedSends()).size]).toEqual([4, 1]);
    expect(await roundsOf(player.address)).toMatchObject([placed]);
  });

  it('is called dropped, and not repeated, if the wallet signed it', async () => {
    node.faults.down = isSend;
    hurry();
    await expect(placeBet(walletOn(node.url), at, order)).rejects.toMatchObject({ name: 'RoundDroppedError' });
    expect([node.struck.down, await roundsOf(ACCOUNTS.player)]).toEqual([1, []]);
  });

  it("ends in the node's refusal, if the account cannot pay for gas", async () => {
    hurry();
    await casino.client.setBalance({ address: player.address, value: 1n });
    await expect(placeBet(wallet, at, order)).rejects.toMatchObject({
      name: 'TransactionExecutionError',
      details: expect.stringContaining('funds'),
    });
    expect(await casino.balanceOf(player.address)).toBe(FUNDS);
  });
});

describe('a send that lands, and that the transport repeats when its reply is lost', () => {
  const repeatingAt = (second, account = player) =>
    createWalletClient({
      account,
      transport: fallback([http(node.url), second], { retryCount: 0 }),
      pollingInterval: 20,
    });

  it('stakes once, though a re-org had freed its nonce', async () => {
    const reorg = await casino.fork();
    await placeBet(wallet, at, order);
    await reorg();
    node.faults.lostReply = isSend;
    const placed = await placeBet(repeatingAt(http(casino.url)), at, order);
    expect(await casino.balanceOf(player.address)).toBe(FUNDS - wager);
    expect([node.struck.lostReply, await roundsOf(player.address)]).toMatchObject([1, [placed]]);
  });

  it('stakes once, though each node would sign it anew', async () => {
    node.faults.lostReply = isSend;
    const placed = await placeBet(repeatingAt(http(casino.url), ACCOUNTS.player), at, order);
    expect([node.struck.lostReply, await roundsOf(ACCOUNTS.player)]).toMatchObject([1, [placed]]);
  });

  it.each(['here', 'by the first node'])(
    'is found, though the second node refuses it, if signed %s',
    async (signed) => {
      const readOnly = custom({ request: () => Promise.reject({ code: -32601, message: 'Method not found' }) });
      const repeating = repeatingAt(readOnly, signed === 'here' ? player : ACCOUNTS.player);
      node.faults.lostReply = isSend;
      const placed = await placeBet(repeating, at, order);
      expect([node.struck.lostReply, await roundsOf(repeating.account.address)]).toMatchObject([1, [placed]]);
    },
  );
});

describe('an approval that is dropped', () => {
  const dropped = {
    name: 'TransactionDroppedError',
    message: expect.stringMatching(/^The bet was not sent: its approval was dropped/),
  };

  beforeEach(() => allow(ACCOUNTS.player, 0n));

  afterEach(async () => {
    await casino.client.setAutomine(true);
    await allow(ACCOUNTS.player);
  });

  it('is called so if it leaves the pool', async () => {
    await casino.client.setAutomine(false);
    const placing = failureOf(placeBet(walletOn(node.url), at, order));
    await vi.waitUntil(() => node.count('eth_getTransactionByHash') > 1, { timeout: 60_000, interval: 5 });
    const [hash] = node.calls.find(({ method }) => method === 'eth_getTransactionByHash').params;
    await casino.client.dropTransaction({ hash });
    hurry();
    expect(await placing).toMatchObject({ ...dropped, transaction: hash });
    expect(signedSends()).toHaveLength(1);
  });

  it('is called so if it never arrives', async () => {
    node.faults.down = isSend;
    hurry();
    expect(await failureOf(placeBet(walletOn(node.url), at, order))).toMatchObject(dropped);
  });
});

describe('a bet in the pool', () => {
  /** Places a bet from the node's account, and has the wallet replace its transaction once the SDK has seen it. */
  async function replaced(change) {
    await casino.client.setAutomine(false);
    const placing = placeBet(walletOn(node.url), at, order).catch((error) => error);
    await vi.waitUntil(() => node.count('eth_getTransactionByHash') > 1, { timeout: 60_000, interval: 5 });
    const [hash] = node.calls.find(({ method }) => method === 'eth_getTransactionByHash').params;
    const { to, input: data, value, nonce, gas, maxFeePerGas } = await casino.client.getTransaction({ hash });
    const fees = { maxFeePerGas: 2n * maxFeePerGas, maxPriorityFeePerGas: 2n * maxFeePerGas };
    const call = { account: ACCOUNTS.player, to, data, value: 2n * value, nonce, gas, ...fees, ...change };
    const transaction = await casino.client.sendTransaction(call);
    await casino.client.mine({ blocks: 1 });
    hurry();
    return { transaction, result: await placing };
  }

  it('is found under its new hash if the wallet raises its fee', async () => {
    const { transaction, result } = await replaced({});
    expect([result.transaction, await roundsOf(ACCOUNTS.player)]).toMatchObject([transaction, [result]]);
  });

  it('is called dropped if the wallet cancels it', async () => {
    const { result } = await replaced({ to: ACCOUNTS.player, data: '0x' });
    expect([result.name, await roundsOf(ACCOUNTS.player)]).toEqual(['RoundDroppedError', []]);
  });

  it('is called failed if the casino refuses it only when it is mined', async () => {
    const undo = await casino.fork();
    await casino.client.setAutomine(false);
    const placing = failureOf(placeBet(wallet, at, order));
    await vi.waitUntil(() => node.count('eth_getTransactionByHash') > 0, { timeout: 60_000, interval: 5 });
    await casino.client.setCode({ address: at.game, bytecode: '0x' });
    await casino.client.mine({ blocks: 1 });
    expect([(await placing).name, await casino.balanceOf(player.address)]).toEqual(['TransactionFailedError', FUNDS]);
    await undo();
  });

  it('is said to have failed to whoever waits for it later', async () => {
    const undo = await casino.fork();
    await casino.client.setAutomine(false);
    const { round } = await failureOf(placeBet(wallet, at, order, { timeout: 0 }));
    await casino.client.setCode({ address: at.game, bytecode: '0x' });
    await casino.client.mine({ blocks: 1 });
    const error = await failureOf(waitForRound(wallet, round));
    await undo();
    expect([error.name, error.cause?.name]).toEqual(['RoundDroppedError', 'TransactionFailedError']);
  });

  it('is not sent until its approval has been mined', async () => {
    await allow(player, 0n);
    await casino.client.setAutomine(false);
    await expect(placeBet(wallet, at, order, { timeout: 0 })).rejects.toThrow('The bet was not sent: its approval');
    await casino.client.mine({ blocks: 1 });
    expect([signedSends().length, await roundsOf(player.address)]).toEqual([1, []]);
  });
});

describe('waiting', () => {
  it('outlasts an outage, and at its timeout still gives the way to the round', async () => {
    const placed = await placeBet(wallet, at, order);
    await casino.deliver();
    node.faults.down = () => true;
    const error = await failureOf(waitForRound(wallet, placed, { timeout: 100 }));
    expect(error).toMatchObject({ name: 'RoundPendingError', canCancel: false, round: placed });
    expect(error.message).toMatch(/cannot be read from the node/);
    let calls = 0;
    node.faults.down = () => ++calls < 30 || calls === 32;
    expect(await waitForRound(wallet, error.round)).toMatchObject({ status: 'settled' });
  });

  it('does not offer a break again while its answer is in the pool, or missing from the logs', async () => {
    const round = await atBreak();
    await casino.client.setAutomine(false);
    const pooled = await failureOf(playOn(wallet, round, 3, { timeout: 0 }));
    const again = () => failureOf(waitForRound(wallet, stored(pooled.round), { timeout: 100 }));
    expect([pooled.name, (await again()).name]).toEqual(['RoundPendingError', 'RoundPendingError']);
    await casino.client.mine({ blocks: 1 });
    await casino.client.setAutomine(true);
    node.faults.logLag = 600_000;
    expect([(await again()).name, node.struck.logLag > 0]).toEqual(['RoundPendingError', true]);
    node.faults.logLag = undefined;
    await casino.deliver();
    expect(await waitForRound(wallet, pooled.round)).toMatchObject({ status: 'break', position: { played: 3 } });
  });

  it('does not offer a break again if its answer was sent while the node was behind that break', async () => {
    const round = await atBreak();
    await casino.client.setAutomine(false);
    const late = behind(({ method }) => (method === 'eth_blockNumber' ? numberToHex(round.block) : undefined));
    const pooled = await failureOf(playOn(late, round, 3, { timeout: 0 }));
    const again = await waitForRound(wallet, stored(pooled.round), { timeout: 100 }).catch((error) => error);
    await casino.client.mine({ blocks: 1 });
    expect(again.status ?? again.name).toBe('RoundPendingError');
  });

  it('does not search the blocks of a long break again', async () => {
    const round = await atBreak();
    await casino.client.mine({ blocks: 20_000 });
    node.faults.logBlocks = 10;
    expect(await cashOut(wallet, stored(round))).toMatchObject({ status: 'cashed-out' });
    expect(node.count('eth_getLogs')).toBeLessThan(20);
  });

  it('refuses a round of another chain, and a timeout that is no number', async () => {
    const placed = await placeBet(wallet, at, order);
    await expect(waitForRound(wallet, { ...placed, chainId: 8453 })).rejects.toThrow(
      'The round is on chain 8453, and the node serves chain 31337.',
    );
    await expect(waitForRound(wallet, placed, { timeout: '1 minute' })).rejects.toThrow('number of milliseconds');
    await expect(waitForRound(wallet, { ...placed, at: undefined })).rejects.toThrow('"at" is missing');
  });
});

describe('after a re-org', () => {
  const strangerWins = async () => {
    const { sessionId } = await casino.strangerBets();
    await casino.deliver();
    return String(sessionId);
  };

  it("a bet that is gone is called dropped, though a stranger's round has its number", async () => {
    const reorg = await casino.fork();
    const placed = await placeBet(wallet, at, order);
    await reorg(async () => expect(await strangerWins()).toBe(placed.sessionId));
    const dropped = { name: 'RoundDroppedError', round: placed };
    await expect(waitForRound(wallet, placed, { timeout: 0 })).rejects.toMatchObject(dropped);
    hurry();
    await expect(cancelRound(wallet, placed)).rejects.toMatchObject(dropped);
    expect(await casino.balanceOf(player.address)).toBe(FUNDS);
    expect((await placeBet(wallet, at, order)).transaction).not.toBe(placed.transaction);
  });

  it('a bet that is mined again is followed to its new number', async () => {
    const reorg = await casino.fork();
    const placed = await placeBet(wallet, at, order);
    await reorg(strangerWins);
    const waiting = waitForRound(wallet, placed);
    await vi.waitUntil(() => node.count('eth_getTransactionByHash') > 1, { timeout: 60_000, interval: 5 });
    await mineAgain(signedSends()[0]);
    await casino.deliver(LOSING);
    const round = await waiting;
    const { transaction, sessionId } = placed;
    expect(round).toMatchObject({ transaction, sessionId: String(Number(sessionId) + 1), payout: 0n });
    const onChain = await findRound(wallet, round.receipt, { casino: at.casino });
    expect(verifyDocument(round.receipt, { onChain }).standing).toBe('confirmed');
  });

  it('a choice that is gone leaves the round at its break', async () => {
    const round = await atBreak();
    const reorg = await casino.fork();
    const pending = await failureOf(playOn(wallet, round, 3, { timeout: 0 }));
    await reorg();
    const again = await waitForRound(wallet, pending.round, { timeout: 0 });
    expect(again).toEqual(round);
  });

  it('a choice that never arrives is called dropped', async () => {
    node.faults.down = isSend;
    hurry();
    const own = walletOn(node.url);
    const placed = await placeBet(walletOn(casino.url), at, { ...order, until: 2 });
    await casino.deliver();
    const theirs = await waitForRound(own, placed);
    await expect(cashOut(own, theirs)).rejects.toMatchObject({ name: 'ChoiceDroppedError', round: theirs });
  });
});

describe('bets at once from one key', () => {
  const placeThree = () =>
    Promise.all([1n, 2n, 3n].map((times) => placeBet(wallet, at, { ...order, wager: times * wager })));

  it('are all placed, under one approval of their sum', async () => {
    await allow(player, 0n);
    const placed = await placeThree();
    expect(new Set(placed.map(({ sessionId }) => sessionId)).size).toBe(3);
    expect([await casino.balanceOf(player.address), signedSends().length]).toEqual([FUNDS - 6n * wager, 4]);
    expect(await casino.contract('TestToken', at.token).read.allowance([player.address, at.casino])).toBe(0n);
  });

  it('share a block', async () => {
    await casino.client.setAutomine(false);
    const placing = placeThree();
    const pooled = () => casino.client.getTransactionCount({ address: player.address, blockTag: 'pending' });
    await vi.waitUntil(async () => (await pooled()) === 4, { timeout: 60_000 });
    await casino.client.mine({ blocks: 1 });
    expect(new Set((await placing).map(({ block }) => block)).size).toBe(1);
  });

  it('do not fail with one that is refused', async () => {
    await allow(player, 0n);
    const results = await Promise.allSettled(
      [wager, 2n * FUNDS, wager].map((amount) => placeBet(wallet, at, { ...order, wager: amount })),
    );
    expect(results.map(({ reason }) => reason?.reason)).toEqual([undefined, 'ERC20InsufficientBalance', undefined]);
  });

  it('get fresh nonces from a node whose count is behind', async () => {
    const late = behind(({ method }) => (method === 'eth_getTransactionCount' ? '0x1' : undefined));
    for (const _ of [1, 2]) await placeBet(late, at, order);
    expect([await casino.balanceOf(player.address), signedSends().length]).toEqual([FUNDS - 2n * wager, 2]);
  });

  it('wait for a node that lacks the block of the last one', async () => {
    const { block } = await placeBet(wallet, at, order);
    const lacks = first(2, ({ method, params }) => method === 'eth_getBlockByNumber' && Number(params[0]) === block);
    const late = behind((call) => (call.method === 'eth_getTransactionCount' ? '0x1' : lacks(call) ? null : undefined));
    await placeBet(late, at, order);
    expect([await casino.balanceOf(player.address), signedSends().length]).toEqual([FUNDS - 2n * wager, 2]);
  });

  it('leave no gap in the nonces on a chain that was wound back', async () => {
    const id = await casino.client.snapshot();
    await placeBet(wallet, at, order);
    await casino.client.revert({ id });
    const placed = await placeBet(wallet, at, order);
    expect(await roundsOf(player.address)).toMatchObject([placed]);
  });
});
