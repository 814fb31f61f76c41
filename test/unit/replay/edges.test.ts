import { describe, expect, it } from 'vitest';
import { rankCombination } from '../../../src/sdk/rank/combination.ts';
import { decodeGameData, MalformedGameDataError, unrankPath } from '../../../src/sdk/replay/index.ts';
import { words } from '../../support/bad-game-data.ts';

describe('at the edges', () => {
  it('calls a board of 256, the first value past a uint8, malformed', () => {
    expect(() => decodeGameData(words(256, 0))).toThrow(MalformedGameDataError);
  });

  it('names the last PATH ID when it refuses the next', () => {
    expect(() => unrankPath('8-5', 1287)).toThrow('its PATH IDs run from 0 to 1286.');
  });

  it('ranks the one way to choose nothing as 0', () => {
    expect(rankCombination(13, 0, 0)).toBe(0);
  });
});
