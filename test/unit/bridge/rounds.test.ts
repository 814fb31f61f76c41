import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { PATIENCE_MS } from '../../../src/bridge/tracked-round.ts';
import { encodeGameData } from '../../../src/sdk/replay/index.ts';
import { BET, fakeTheClock, hosted, LOSING_PATH, OTHER_BET, openRow, settledRow, tick } from './support/casino.ts';

fakeTheClock();

describe('a round', () => {
  it('keeps its key from the optimistic row to history, and is revealed once, last', async () => {
    const game = await hosted();
    expect(await game.bet()).toBeNull();
    expect(game.methods.openSession.mock.calls).toEqual([
      [{ wager: '20', gameData: encodeGameData(BET), randomnessRequestData: '0x' }],
    ]);
    const { key } = game.round();
    await game.push([openRow('pending:abc')]);
    expect(game.round()).toEqual({
      status: 'pending',
      step: 'opening',
      key,
      bet: BET,
      wager: 20n,
      live: false,
      position: null,
    });
    await game.confirm(7);
    await game.push([openRow(7)]);
    expect(game.round()).toMatchObject({ status: 'pending', step: 'drawing', key });
    await game.reveal();
    await game.push([settledRow(7)]);
    expect(game.round()).toMatchObject({ status: 'settled', key, pathId: 0, mask: 31, won: true, payout: 1920n });
    game.host.reveal('another key');
    expect([game.history(), game.revealed()]).toEqual([[], []]);

    await game.reveal();
    game.host.reveal(key);
    await game.push([settledRow(7)]);
    expect([game.round(), game.history(), game.revealed()]).toEqual([null, ['7'], ['7']]);
    expect(game.state().history[0].key).toBe(key);
  });

  it('is placed once by two quick presses', async () => {
    const game = await hosted();
    expect([game.host.bet(BET, 20n), game.host.bet(BET, 20n)?.code]).toEqual([null, 'round-running']);
    await tick();
    expect(game.methods.openSession).toHaveBeenCalledOnce();
  });

  it('does not change once settled, whatever is pushed', async () => {
    const game = await hosted([openRow(7)]);
    await game.push([settledRow(7)]);
    const settled = game.round();
    for (const rows of [[{ ...settledRow(7), lastEventTimestamp: 1 }], [openRow(7)], [], [settledRow(7, 10)]]) {
      await game.push(rows);
      expect(game.round()).toBe(settled);
    }
  });

  it.each([
    ['payout', (row) => ({ ...row, payout: undefined })],
    ['state', (row) => ({ ...row, raw: { ...row.raw, gameState: '0x' } })],
  ])('waits while a terminal row has no %s', async (_, thin) => {
    const game = await hosted([openRow(7)]);
    await game.push([thin(settledRow(7))]);
    expect(game.round().status).toBe('pending');
    await game.push([settledRow(7)]);
    expect(game.round().payout).toBe(1920n);
  });

  it('is found when its result comes before openSession resolves', async () => {
    const game = await hosted();
    await game.bet();
    await game.push([settledRow(7)]);
    expect([game.round().status, game.history(), game.revealed()]).toEqual(['pending', [], []]);
    await game.confirm(7);
    expect(game.round().status).toBe('settled');
  });

  it('needs no answer at all when it follows known history', async () => {
    const game = await hosted([settledRow(6, LOSING_PATH)]);
    await game.bet();
    await game.push([settledRow(7), settledRow(6, LOSING_PATH)]);
    expect(game.round().won).toBe(true);
    await game.reveal();
    await game.confirm(7);
    expect([game.round(), game.history()]).toEqual([null, ['7', '6']]);
  });

  it('is presented too when a twin from another tab was taken for it', async () => {
    const game = await hosted();
    await game.bet();
    await game.push([openRow(7)]);
    await game.confirm(8);
    await game.push([settledRow(8), settledRow(7, LOSING_PATH)]);
    expect(game.round().won).toBe(false);
    await game.reveal();
    expect(game.round().won).toBe(true);
  });

  it('is presented and revealed exactly once under any order of pushes and answers', async () => {
    const stages = [openRow('pending:x'), { ...openRow(7), phase: 0, raw: {} }, openRow(7)];
    stages.push({ ...settledRow(7), payout: undefined }, settledRow(7));
    const steps = fc.array(fc.constantFrom('advance', 'push', 'history', 'answer', 'wait', 'look'), { maxLength: 14 });
    const property = fc.asyncProperty(steps, fc.constantFrom('resolve', 'reject', 'never'), async (script, call) => {
      vi.clearAllTimers();
      const game = await hosted();
      const [old, shown] = [[], []];
      let stage = 0;
      const push = () => game.push([{ ...stages[stage], lastEventTimestamp: Date.now() / 1000 }, ...old]);
      const actions = {
        advance: () => (stage = Math.min(stage + 1, 4)),
        push,
        history: () => old.length || old.push({ ...settledRow(6, LOSING_PATH), lastEventTimestamp: 1 }),
        answer: () => (call === 'resolve' ? game.confirm(7) : call === 'reject' && game.reject(new Error('Lost'))),
        wait: () => tick(PATIENCE_MS),
        look() {
          if (game.round()?.status === 'settled') shown.push(game.round().pathId);
          return game.round() && game.reveal();
        },
      };
      await game.bet();
      for (const step of script) await actions[step]();
      stage = 4;
      for (const step of ['push', 'answer', 'wait', 'look', 'look', 'look', 'push']) await actions[step]();
      expect([shown, game.round(), new Set(game.revealed())]).toEqual([[0], null, new Set(['7'])]);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('after a reload', () => {
  it('resumes open rows, oldest first, on their own boards', async () => {
    const game = await hosted();
    await game.push([openRow(8), openRow(7, OTHER_BET, 5n)]);
    expect(game.round()).toMatchObject({ status: 'pending', bet: OTHER_BET, wager: 5n });
    await game.push([settledRow(8), settledRow(7, 0, OTHER_BET, 5n)]);
    await game.reveal();
    expect([game.round().bet, game.history()]).toEqual([BET, ['7']]);
  });

  it('resumes a row first seen in phase 0, with nothing in it', async () => {
    const game = await hosted([{ sessionId: '7', sessionKey: '1:7', phase: 0 }]);
    expect(game.round()).toBeNull();
    await game.push([settledRow(7)]);
    expect(game.round().status).toBe('settled');
  });

  it('follows an optimistic row that the page before it placed', async () => {
    const game = await hosted([openRow('pending:abc', OTHER_BET), settledRow(6, LOSING_PATH)]);
    expect(game.round()).toMatchObject({ step: 'opening', bet: OTHER_BET });
    await game.push([openRow(7, OTHER_BET)]);
    expect(game.round().step).toBe('drawing');
  });

  it('lists settled rows as history, and releases any win the host may still hide', async () => {
    const game = await hosted();
    const rows = [settledRow(3), settledRow(2, LOSING_PATH), { ...settledRow(1), payout: undefined }];
    await game.push(rows);
    await game.push(rows);
    expect([game.round(), game.history(), game.revealed()]).toEqual([null, ['3', '2'], ['3']]);
    await game.push([settledRow(1)]);
    expect([game.round(), game.history()]).toEqual([null, ['1']]);
  });

  it('does not take history that arrives late for the result of a new bet', async () => {
    const game = await hosted();
    await game.bet();
    await game.push([settledRow(6)]);
    await game.confirm(7);
    expect(game.round().status).toBe('pending');
    await game.push([settledRow(7, LOSING_PATH), settledRow(6)]);
    expect([game.round().won, game.history()]).toEqual([false, ['6']]);
  });

  it("ignores other games' rows", async () => {
    const game = await hosted([{ ...openRow(7), gameAddress: '0x99' }]);
    expect(game.round()).toBeNull();
  });
});
