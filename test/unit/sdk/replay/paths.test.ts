import { describe, expect, it } from 'vitest';
import { keccak256 } from '../../../../src/sdk/bytes.ts';
import { MalformedInputError } from '../../../../src/sdk/errors.ts';
import { rankCombination } from '../../../../src/sdk/rank/combination.ts';
import { loserPoints } from '../../../../src/sdk/replay/board.ts';
import {
  BOARDS,
  beatsOf,
  drawPath,
  PAYTABLE,
  pathCount,
  rankPath,
  UnknownPathError,
  unrankPath,
} from '../../../../src/sdk/replay/index.ts';
import { MASK_DIGEST, naiveLeads, naiveMasks, naiveWins, wordWithWindow } from '../../../support/paths.ts';

const masksOf = (board) => Array.from({ length: pathCount(board) }, (_, pathId) => unrankPath(board, pathId));

describe('unranking', () => {
  it.each(BOARDS)('is the lexicographic order on %s, and ranking inverts it', (board) => {
    const masks = masksOf(board);
    expect(masks).toEqual(naiveMasks(loserPoints(board)));
    expect(masks.map((mask) => rankPath(board, mask))).toEqual([...masks.keys()]);
  });

  it('gives the published digest', () => {
    const digits = BOARDS.flatMap(masksOf).map((mask) => mask.toString(16).padStart(4, '0'));
    expect(keccak256(`0x${digits.join('')}`)).toBe(MASK_DIGEST);
  });

  it('names the last PATH ID when it refuses the next', () => {
    expect(() => unrankPath('8-5', 1287)).toThrow('its PATH IDs run from 0 to 1286.');
  });

  it('ranks the one way to choose nothing as 0', () => {
    expect(rankCombination(13, 0, 0)).toBe(0);
  });

  it('refuses ranks and masks that are no path', () => {
    for (const pathId of [-1, 1287, 0.5, Number.NaN]) expect(() => unrankPath('8-5', pathId)).toThrow(UnknownPathError);
    for (const mask of [0b1111, 0b111111, 0b1111 | (1 << 13), -15, 15.5]) {
      expect(() => rankPath('8-5', mask)).toThrow(UnknownPathError);
    }
  });
});

describe('the draw', () => {
  it.each(BOARDS)('gives every rank of %s equally often over all values of a window', (board) => {
    const paths = pathCount(board);
    const hits = new Array(paths).fill(0);
    let rejected = 0;
    for (let value = 0; value < 65_536; value++) {
      const { pathId, windows } = drawPath(board, wordWithWindow(value));
      if (windows.length === 1) hits[pathId]++;
      else rejected++;
    }
    expect(new Set(hits)).toEqual(new Set([Math.floor(65_536 / paths)]));
    expect(rejected).toBe(65_536 % paths);
  });

  it('goes on with the hash of the word when all sixteen windows fail', () => {
    const word = `0x${'ff'.repeat(32)}`;
    const next = drawPath('8-5', keccak256(word));
    expect(drawPath('8-5', word)).toEqual({ ...next, windows: [...Array(16).fill(0xffff), ...next.windows] });
  });

  it('refuses a word that is not 32 bytes', () => {
    expect(() => drawPath('8-5', '0x1234')).toThrow(MalformedInputError);
  });
});

describe('the live count', () => {
  it('follows the near miss of path 10', () => {
    const beats = beatsOf({ board: '8-5', ticket: 'four-down' }, 10).slice(0, 6);
    expect(beats.map(({ winning, remaining, status }) => `${winning}/${remaining} ${status}`)).toEqual([
      '12/495 open',
      '11/165 open',
      '10/45 open',
      '1/36 open',
      '1/8 open',
      '0/7 dead',
    ]);
    expect(beats[3]).toMatchObject({ point: 4, scorer: 'winner', winnerPoints: 1, loserPoints: 3, lead: -2 });
  });

  it('equals a count of the remaining paths after every point of every path', () => {
    for (const bet of PAYTABLE) {
      const masks = naiveMasks(loserPoints(bet.board));
      const prefix = (mask, point) => (mask & ((1 << point) - 1)) | (1 << point);
      const remaining = new Uint16Array(1 << 14);
      const winning = new Uint16Array(1 << 14);
      for (const mask of masks) {
        const won = Number(naiveWins(bet.ticket, mask));
        for (let point = 1; point <= 13; point++) {
          remaining[prefix(mask, point)]++;
          winning[prefix(mask, point)] += won;
        }
      }
      const counted = masks.map((mask) =>
        naiveLeads(mask)
          .map((lead, index) => {
            const [wins, left] = [winning[prefix(mask, index + 1)], remaining[prefix(mask, index + 1)]];
            return `${lead} ${wins}/${left} ${{ 0: 'dead', [left]: 'won' }[wins] ?? 'open'}`;
          })
          .join(),
      );
      const shown = masks.map((_, pathId) =>
        beatsOf(bet, pathId)
          .map((beat) => `${beat.lead} ${beat.winning}/${beat.remaining} ${beat.status}`)
          .join(),
      );
      expect(shown).toEqual(counted);
    }
  });
});
