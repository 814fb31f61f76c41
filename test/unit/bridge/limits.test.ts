import { expect, it, vi } from 'vitest';
import { LIMIT_PATIENCE_MS, LIMIT_REFRESH_MS, wagerWithin } from '../../../src/bridge/limits.ts';
import { encodeGameData } from '../../../src/sdk/replay/index.ts';
import { BET, fakeTheClock, hosted, methodNotFound, OTHER_BET, openRow, settledRow, tick } from './support/casino.ts';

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
