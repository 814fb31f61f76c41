import { encodeAbiParameters, parseAbiParameters } from 'viem';
import { describe, expect, it } from 'vitest';
import * as replay from '../../../../src/sdk/replay/index.ts';
import { settleRecord } from '../../../../src/sdk/replay/record.ts';
import { BAD_GAME_DATA, words } from '../../../support/bad-game-data.ts';
import { wordWithWindow } from '../../../support/paths.ts';
import { readVectors } from '../../../support/vectors.ts';

const top = { board: '8-5', ticket: 'four-down' };
const word = `0x${'00'.repeat(32)}`;

describe('settling', () => {
  it('matches the vectors', () => {
    const vectors = readVectors('settle');
    expect(vectors).toHaveLength(150);
    for (const { record, result } of vectors) {
      expect(settleRecord(record)).toMatchObject({ ...result, payout: BigInt(result.payout) });
    }
  });

  it('refuses an oversized wager even on a losing path', () => {
    expect(() => replay.settle(top, 2n ** 128n, `0x0100${'00'.repeat(30)}`)).toThrow(replay.WagerOutOfRangeError);
  });

  it('pays the prize on a win and nothing on a loss', () => {
    expect(replay.settle(top, 20n, word)).toEqual({
      ...top,
      pathId: 0,
      mask: 31,
      maxDeficit: 5,
      struckFirst: true,
      won: true,
      payout: 1920n,
    });
    expect(replay.settle(top, 20n, wordWithWindow(10))).toMatchObject({ pathId: 10, won: false, payout: 0n });
  });

  it('warns of a record that the facet would refuse', () => {
    const most = replay.maxWagerOf(top);
    expect(settleRecord({ ...top, word, wager: `${most}` })).toEqual(replay.settle(top, most, word));
    expect(settleRecord({ ...top, word, wager: `${most + 1n}` }).warning).toContain(`at most ${most}`);
  });

  it('reads a record as people type it', () => {
    const typed = { board: '8–5', ticket: 'Four-Down', wager: 20, word: ` 0X000C${'AB'.repeat(30)}` };
    expect(settleRecord(typed)).toMatchObject({ ...top, pathId: 12 });
  });

  it.each([
    [{ ...top, word }, '"wager" is missing'],
    [{ ...top, word, wager: 2 ** 53 }, '"wager" is wrong'],
    [{ ...top, word, wager: `${2n ** 128n}` }, 'must fit uint128'],
    [{ ...top, word, wager: '1,000' }, '"wager" is wrong'],
    [{ ...top, word, wager: 1.5 }, '"wager" is wrong'],
    [{ ...top, word, wager: -1 }, '"wager" is wrong'],
    [{ ...top, word: '0x12', wager: 1 }, '"word" is wrong (must be 0x and 64 hex digits)'],
    [7, 'Bad record: must be an object'],
  ])('names what is wrong in %j', (record, message) => {
    expect(() => settleRecord(record)).toThrow(message);
  });
});

describe('the codec', () => {
  it('writes ABI encoding, and reads it back', () => {
    for (const { board, ticket } of replay.PAYTABLE) {
      const head = [Number(board.split('-')[1]), replay.TICKETS.indexOf(ticket)];
      const gameData = encodeAbiParameters(parseAbiParameters('uint8, uint8'), head);
      expect(replay.encodeGameData({ board, ticket })).toBe(gameData);
      expect(replay.decodeGameData(gameData)).toEqual({ board, ticket });

      const outcome = replay.outcomeOf({ board, ticket }, 42);
      const { pathId, mask, maxDeficit, struckFirst, won } = outcome;
      const types = parseAbiParameters('uint8, uint8, uint16, uint16, uint8, bool, bool');
      const gameState = encodeAbiParameters(types, [...head, pathId, mask, maxDeficit, struckFirst, won]);
      expect(replay.encodeGameState(outcome)).toBe(gameState);
      expect(replay.decodeGameState(gameState.toUpperCase())).toEqual(outcome);
    }
  });

  it.each(BAD_GAME_DATA)('refuses gameData that is %s', (_, gameData, error) => {
    expect(() => replay.decodeGameData(gameData)).toThrow(expect.objectContaining({ name: `${error}Error` }));
  });

  it('calls a board of 256, the first value past a uint8, malformed', () => {
    expect(() => replay.decodeGameData(words(256, 0))).toThrow(replay.MalformedGameDataError);
  });

  it.each([
    ['empty', '0x', '224 bytes'],
    ['not hex', `0x${'zz'.repeat(224)}`, '224 bytes'],
    ['unlisted', words(4, 5, 0, 15, 4, 1, 1), 'not sold'],
    ['past the last path', words(5, 5, 1287, 31, 5, 1, 1), 'no path of 8-5'],
    ['the wrong mask', words(5, 5, 0, 47, 5, 1, 1), 'does not agree with path 0'],
    ['a false win', words(5, 5, 10, 87, 3, 1, 1), 'does not agree with path 10'],
  ])('refuses a gameState that is %s', (_, gameState, message) => {
    expect(() => replay.decodeGameState(gameState)).toThrow(replay.MalformedGameStateError);
    expect(() => replay.decodeGameState(gameState)).toThrow(message);
  });
});
