import { expect, it, vi } from 'vitest';
import { LIMIT_PATIENCE_MS, LIMIT_REFRESH_MS, wagerWithin } from '../../../src/bridge/limits.ts';
import { customBet, encodeGameData, encodeLiveGameData } from '../../../src/sdk/replay/index.ts';
import { BET, fakeTheClock, hosted, methodNotFound, OTHER_BET, openRow, settledRow, tick } from './support/casino.ts';
import { CUSTOM } from './support/live.ts';

fakeTheClock();

it("holds a stake to the host's answer, in the token's own units", async () => {
  const game = await hosted();
  await game.push([], { token: { symbol: 'USDC', decimals: 6 } });
  expect(game.host.bet(BET, 501n)).toEqual({ code: 'over-limit', message: 'The limit on this ticket is 0.0005 USDC.' });
  expect(game.host.bet(BET, 500n)).toBeNull();
});

it('has no limit only when the host says so', async () => {
  const game = await hosted([], { getMaxWager: async () => ({ kind: 'no-limit' }) });
  expect([game.state().limit, game.host.bet(BET, 1000n)]).toEqual([{ kind: 'none' }, null]);
});

it.each([
  [{ maxAllowedReservedProfit: '9503', maxBetAmount: '0' }, 100n],
  [{ maxAllowedReservedProfit: '9502' }, 99n],
  [{ maxAllowedReservedProfit: '9503', maxBetAmount: '60' }, 60n],
  [{ maxAllowedReservedProfit: '9503', maxBetAmount: '600' }, 100n],
  [{ maxAllowedReservedProfit: '0' }, 0n],
  [{ maxBetAmount: '600' }, 600n],
  [undefined, 100_000_000n],
])('works the limit out from %o when getMaxWager is missing', async (casino, max) => {
  const game = await hosted([], { getMaxWager: methodNotFound });
  await game.push([], { casino, token: { decimals: 6 } });
  expect(game.state().limit).toEqual({ kind: 'max', max });
});

it('holds bets until it has an answer, drops stale ones, and gives up on silence', async () => {
  const answers = [];
  const game = await hosted([], { getMaxWager: vi.fn(() => new Promise((resolve) => answers.push(resolve))) });
  expect((await game.bet()).code).toBe('limit-pending');
  game.host.select(OTHER_BET);
  answers[0]({ kind: 'limit', maxWager: '1' });
  await tick();
  expect(game.methods.getMaxWager).toHaveBeenLastCalledWith({ gameData: encodeGameData(OTHER_BET) });
  expect(game.state().limit).toEqual({ kind: 'asking' });
  await tick(LIMIT_PATIENCE_MS);
  expect(game.state().limit).toEqual({ kind: 'max', max: 100n });
  answers.at(-1)({ kind: 'limit', maxWager: '7' });
  await tick();
  expect(game.state().limit).toEqual({ kind: 'max', max: 7n });
});

it('asks again every 30 s, but shows no change until the round is over', async () => {
  const game = await hosted();
  await game.push([openRow(7)]);
  await game.push([settledRow(7)]);
  game.methods.getMaxWager.mockResolvedValue({ kind: 'limit', maxWager: '480' });
  await tick(LIMIT_REFRESH_MS);
  expect(game.state().limit.max).toBe(500n);
  await game.reveal();
  expect(game.state().limit.max).toBe(480n);
});

it.each([
  ['96.03 exactly', { board: '8-5', ticket: 'four-down' }, 950_300n],
  ['2.101666…, taken as 2.1017', { board: '7-6', ticket: 'struck-first' }, 11_017n],
])('limits a wager to the basis point, at a price of %s', (_, bet, profitOn10000) => {
  expect(wagerWithin(profitOn10000 * 1000n, bet)).toBe(10_000_000n);
  expect(wagerWithin(profitOn10000 * 1000n - 1n, bet)).toBe(9_999_999n);
});

it("asks for a custom ticket's limit, and works it out from its price if need be", async () => {
  const game = await hosted([], { getMaxWager: vi.fn(methodNotFound) });
  game.host.select(CUSTOM, 4);
  // 420 of 1,287 paths pay 2.97235…, which is taken as 2.9724.
  await game.push([], { casino: { maxAllowedReservedProfit: '19724' } });
  expect(game.methods.getMaxWager).toHaveBeenLastCalledWith({ gameData: encodeLiveGameData(CUSTOM, 4) });
  expect(game.state().limit).toEqual({ kind: 'max', max: 10_000n });
});

it.each([
  [customBet({ board: '8-5' }), 13, /1287 of 1287 paths/],
  [{ board: '9-4', ticket: 'four-down' }, 13, /not sold on 9-4/],
  [BET, 0, /from 1 to 13/],
])('neither asks about nor places a bet that no facet sells (%#)', async (bet, firstBreak, message) => {
  const game = await hosted();
  game.methods.getMaxWager.mockClear();
  const refusal = game.host.bet(bet, 20n, firstBreak);
  await tick(LIMIT_REFRESH_MS);
  expect(refusal).toEqual({ code: 'not-sold', message: expect.stringMatching(message) });
  expect(game.state()).toMatchObject({ unavailable: refusal, limit: { max: 0n }, round: null });
  expect(game.methods.getMaxWager).not.toHaveBeenCalled();
});
