import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as replay from '../../../../src/sdk/replay/index.ts';
import { BREAK_RULES } from '../../../../src/sdk/replay/live.ts';
import { playLiveRecord } from '../../../../src/sdk/replay/live-record.ts';
import { behindScores } from '../../../../src/sdk/replay/scores.ts';
import { words } from '../../../support/bad-game-data.ts';
import { AT_WAGER_LIMIT, ladderWithCount } from '../../../support/ladders.ts';
import { readVectors } from '../../../support/vectors.ts';
import { agreeing, anyBet, anyLadder, forAll, hitsOn, isSold, PATHS, prizeOn, sum } from './support/tickets.ts';

const { canBreak, customBet, describeBet, formatBet, lineOf, parseBet, proposeLadder, quoteOf, rungsOf } = replay;
const board = '8-5';
const LINE = 0b0100101001010;
const example = { ...lineOf(board, LINE), prizes: [0, 0, 0, 0, 0, 0, 0, 1, 2, 6, 20, 100, 2000] };
const table = (...prizes) => [...prizes, ...Array(13 - prizes.length).fill(prizes.at(-1))];
const ratio = ({ numerator, denominator }) => Number(numerator) / Number(denominator);
const startOf = (bet, index, played) => ({ played, mask: PATHS[bet.board].at(index % 78).mask % 2 ** played });

describe('a ladder', () => {
  it('has the published table', () => {
    expect(example.touch).toBe(0x20101010080804040402020100n);
    const rungs = rungsOf(example).slice(-6);
    expect(rungs.map(({ paths }) => paths)).toEqual([198, 162, 100, 42, 10, 1]);
    expect(rungs.map(({ price }) => replay.formatPrice(price)).join(' ')).toBe('0.25 0.50 1.51 5.03 25.16 503.18');
    expect(quoteOf(example)).toEqual({ count: 4962, paths: 1287, sold: true, price: rungs[5].price });
  });

  it('is never mistaken for a menu ticket', () => {
    const mixed = { board, ticket: 'two-down', prizes: table(0, 1, 5) };
    for (const take of [quoteOf, formatBet, replay.priceOf, replay.encodeGameData, replay.encodeLiveGameData]) {
      expect(() => take(mixed)).toThrow('A menu ticket takes no prizes');
    }
    expect(() => replay.settle(example, 20n, `0x${'00'.repeat(32)}`)).toThrow('ladder with startRound');
  });

  it.each(['ticket', 'ladder'])('gives the result and the quote of every vector in %s.jsonl', (name) => {
    for (const { record, result, quote, unsold } of readVectors(name)) {
      const bet = { ...record, touch: BigInt(record.touch), avoid: BigInt(record.avoid) };
      if (unsold) {
        expect(quoteOf(bet)).toMatchObject({ ...unsold, sold: false });
        continue;
      }
      const played = JSON.stringify(playLiveRecord(record), (_, value) =>
        typeof value === 'bigint' ? `${value}` : value,
      );
      expect(JSON.parse(played)).toEqual(result);
      expect(replay.riskOf(bet, BigInt(record.wager))).toEqual({
        maxPayout: BigInt(quote.maxPayout),
        probabilityWad: BigInt(quote.probabilityWad),
        expectedPayout: (BigInt(record.wager) * 97n) / 100n,
        bodyVarianceScaled: BigInt(quote.bodyVarianceScaled),
      });
    }
  });

  it('has the rungs, hits and routes of a list of the paths, from any point of any game', () => {
    forAll(
      [anyLadder, fc.nat(), fc.nat(13)],
      (bet, index, played) => {
        const soFar = startOf(bet, index, played);
        const left = agreeing(PATHS[bet.board], soFar);
        const hitsOf = (paths) => paths.filter(({ bits }) => !(bits & bet.avoid)).map((path) => hitsOn(bet, path));
        const [all, now] = [hitsOf(PATHS[bet.board]), hitsOf(left)];
        const rungs = [...new Set(all)]
          .sort((a, b) => a - b)
          .map((hits) => {
            const paths = now.filter((made) => made === hits).length;
            return { hits, paths, chance: paths / left.length, prize: bet.prizes[hits] };
          });
        expect(rungsOf(bet, soFar)).toMatchObject(rungs);
        expect(quoteOf(bet).sold).toBe(isSold(bet));

        const beats = replay.beatsSoFar(bet, { played: 13, mask: left[0].mask });
        expect(beats[12].hits).toBe(hitsOn(bet, left[0]));
        const prizes = new Set(
          agreeing(PATHS[bet.board], { played: 9, mask: left[0].mask % 2 ** 9 }).map((path) => prizeOn(bet, path)),
        );
        expect(beats[8].status).toBe(prizes.size > 1 ? 'open' : prizes.has(0) ? 'dead' : 'won');
        const score = left[0].scores[Math.max(played, 9) - 1];
        const through = left.filter(({ scores }) => scores.includes(score)).map((path) => prizeOn(bet, path));
        expect(replay.winningRoutes(bet, soFar).scores.get(score) ?? 0).toBe(sum(through));
      },
      60,
    );
  });

  it('returns 97% over its rungs, as does a ticket with one prize', () => {
    for (const bet of [example, { board, ticket: 'two-down' }, { board, ticket: 'never-behind' }]) {
      expect(sum(rungsOf(bet).map(({ chance, price }) => chance * ratio(price)))).toBeCloseTo(0.97, 12);
    }
    expect(rungsOf({ ...example, prizes: table(0) }).map(({ price }) => ratio(price))).toEqual(Array(12).fill(0));
  });

  it.each([
    [{ ...example, prizes: table(0) }, 'impossible', 'it wins on 0 of 1287 paths'],
    [{ ...example, prizes: table(5) }, 'too-likely', 'it wins on 1287 of 1287 paths, over 95%'],
    [{ ...example, prizes: table(99, 99, 100) }, 'too-likely', 'its mean prize is over 95% of its top one'],
    [{ ...example, prizes: table(0).with(12, 9) }, 'too-rare', 'it wins on 1 of 1287 paths, under 1%'],
    [{ ...lineOf('7-6', 63), prizes: example.prizes }, 'too-rare', 'above 97× and rarer than 1 in 1287'],
  ])('says why it is not sold (%#)', (bet, reason, cause) => {
    expect(quoteOf(bet)).toMatchObject({ sold: false, reason, message: expect.stringContaining(cause) });
    expect(() => replay.priceOf(bet)).toThrow(cause);
  });

  it('is mended by one mark, and keeps its prizes', () => {
    const { marks } = replay.mendMarks({ board, reach: 0, prizes: table(99, 100) });
    expect([marks.prizes, quoteOf(customBet(marks)).sold]).toEqual([table(99, 100), true]);
  });

  it('takes a wager up to the one whose top payout fits uint96', () => {
    for (const { ladder, most } of AT_WAGER_LIMIT) {
      expect(replay.maxWagerOf(ladder)).toBe(most);
      expect(replay.payoutOf(ladder, most)).toBeLessThan(2n ** 96n);
      expect(() => replay.payoutOf(ladder, most + 1n)).toThrow(replay.WagerOutOfRangeError);
    }
  });

  it('is sold with a rare top prize of exactly 97×, and not a unit beyond', () => {
    const quotes = [171_600, 171_599].map((count) => quoteOf(ladderWithCount(6, 10_000, count)));
    expect(quotes.map(({ sold }) => sold)).toEqual([true, false]);
  });

  it('refuses prizes that the facet could not hold', () => {
    for (const prizes of [[1, 2], [...table(1), 1], ...[-1, 0.5, 65_536].map((prize) => table(prize, 0))]) {
      expect(() => quoteOf({ ...example, prizes })).toThrow(replay.MalformedPrizesError);
    }
    expect(() => replay.decodeLiveGameData(words(5, example.touch, 0, 13, 1n << 208n))).toThrow('above its prizes');
    expect(() => lineOf(board, 0b11)).toThrow(replay.UnknownPathError);
  });

  it('has a short text that reads back', () => {
    expect(formatBet(example)).toBe('8-5.wlwlwwlwlwwlw.p0-0-0-0-0-0-0-1-2-6-20-100-2000');
    expect(formatBet(customBet({ board, reach: 0, never: ['1-0'], prizes: table(0, 1, 5) }))).toBe(
      '8-5.r0.t0-1.p0-1-5',
    );
    const behind = { board, touch: behindScores(board), avoid: 0n, prizes: table(3) };
    expect(behind.touch & customBet({ board, reach: 0 }).touch).toBe(0n);
    expect([formatBet(behind), parseBet('8-5.BEHIND.p3.')]).toEqual(['8-5.behind.p3', behind]);
    forAll([anyLadder], (bet) => {
      expect(parseBet(formatBet(bet))).toEqual(bet);
    });
    expect(() => parseBet('8-5.r0.p1.p2')).toThrow('only one list of prizes');
    expect(() => parseBet('9-4.wlwlwwlwlwwlw.p0-1')).toThrow('starts no game that ends 9-4');
    expect(() => parseBet(`8-5.r0.p${'1-'.repeat(13)}1`)).toThrow('A ladder has 13 prizes');
  });

  it.each([
    [example, 'Each score on the line WLWLWWLWLWWLW is a hit. The ladder pays for 7 to 12 hits, and most for 12.'],
    ['8-5.r0.p0-0-0-0-1', 'Each tie after 0-0 is a hit. The ladder pays for 4 or 5 hits.'],
    [
      '8-5.behind.p0-4-0-4-1-0',
      'Each point that leaves the winner behind is a hit. The ladder pays for 1, 3 or 4 hits, and most for 1 or 3.',
    ],
    [
      '8-5.r-2.t5-5.p0-1-0',
      'Each point that leaves the winner 2 behind is a hit. The ladder pays for 1 hit, but only if the score passes through 5-5.',
    ],
    ['8-5.a1-1.a4-2.p0', 'A score of 1-1 or 4-2 is a hit. The ladder never pays.'],
    ['8-5.r8.p0-1', 'A score of 8-0 is a hit. The ladder pays for 1 hit.'],
    [
      '8-5.n1-0.p7',
      'No score is a hit. The ladder pays for 0 hits, but only if the loser scores first (struck-first).',
    ],
  ])('is told as a sentence (%#)', (bet, sentence) => {
    expect(describeBet(typeof bet === 'string' ? parseBet(bet) : bet)).toBe(sentence);
  });
});

describe('whether a ticket can have a break', () => {
  it('is so for every menu ticket but struck-first and came-back', () => {
    for (const bet of replay.PAYTABLE) expect(canBreak(bet)).toBe(!['struck-first', 'came-back'].includes(bet.ticket));
  });

  it('is so exactly when some word gives one', () => {
    const small = fc.oneof(anyBet, anyLadder).filter((bet) => ['11-2', '10-3'].includes(bet.board) && isSold(bet));
    forAll(
      [small, fc.integer({ min: 1, max: 13 })],
      (bet, until) => {
        const start = replay.startRound(bet, 20n, until);
        const rounds = PATHS[bet.board].map((_, rank) =>
          replay.drawStretch(start, `0x${rank.toString(16).padStart(4, '0').padEnd(64, '0')}`),
        );
        expect(canBreak(bet, start, until)).toBe(rounds.some(({ phase }) => phase === 'break'));
      },
      40,
    );
    const fourDown = { board, ticket: 'four-down' };
    expect([0b111, 0b110].map((mask) => canBreak(fourDown, { played: 3, mask }))).toEqual([true, true]);
    expect(canBreak(fourDown, { played: 4, mask: 0b1111 })).toBe(false);
  });

  it('counts a break at the very point that is asked for, and not the one that a round stands at', () => {
    // This ticket is decided by the second point, so its only break is at 1-0.
    const twoUp = customBet({ board, through: ['2-0'] });
    expect([1, 2].map((until) => canBreak(twoUp, undefined, until))).toEqual([true, false]);
    expect(canBreak(twoUp, { played: 1, mask: 0 })).toBe(false);
  });

  it('counts a ticket that is worth exactly its stake', () => {
    const start = { winning: 97, remaining: 100 };
    const isBreak = (winning) => BREAK_RULES[3]({ winning, remaining: 50, top: 9 }, start);
    expect([49, 50].map(isBreak)).toEqual([false, true]);
  });
});

describe('a proposed ladder', () => {
  const rises = ({ prizes }) => prizes.every((prize, hits) => prize >= (prizes[hits - 1] ?? 0));
  const stakeBack = (bet) => sum(rungsOf(bet).map(({ chance, price }) => (ratio(price) >= 1 ? chance : 0)));
  const topOf = (bet) => ratio(replay.priceOf(bet));

  it('on any line of 8-5 returns the stake about one round in three at low risk, and tops 500× at high', () => {
    for (const { mask } of PATHS[board]) {
      const [low, medium, high] = replay.RISKS.map((risk) => proposeLadder(lineOf(board, mask), risk));
      expect(Math.abs(stakeBack(low) - 1 / 3)).toBeLessThan(0.09);
      expect([topOf(low) < 50, topOf(medium) > 100, topOf(high) > 500]).toEqual([true, true, true]);
      expect([low, medium, high].every(rises)).toBe(true);
    }
  });

  it('on any line of 8-5 pays something more often as the risk falls, with one prize below the stake at most', () => {
    for (const { mask } of PATHS[board]) {
      const tables = replay.RISKS.map((risk) => rungsOf(proposeLadder(lineOf(board, mask), risk)));
      const paid = tables.map((rungs) => rungs.filter(({ prize }) => prize > 0));
      const [low, medium, high] = paid.map((rungs) => sum(rungs.map(({ chance }) => chance)));
      expect([low > 0.53, medium > 0.39, low >= medium, high < 0.23]).toEqual([true, true, true, true]);
      const below = paid.map(
        (rungs) => new Set(rungs.map(({ price }) => ratio(price)).filter((price) => price < 1.05)),
      );
      expect(
        below.filter((prices) => prices.size > 1 || [...prices].some((price) => price < 0.4 || price > 0.5)),
      ).toEqual([]);
    }
  });

  it('is sold on every line of every board, and tops higher with each step of risk', () => {
    for (const name of replay.BOARDS) {
      for (const { mask } of PATHS[name].filter((_, rank) => rank % 7 === 0)) {
        const tops = replay.RISKS.map((risk) => topOf(proposeLadder(lineOf(name, mask), risk)));
        expect(tops[0] < tops[1] && tops[1] < tops[2]).toBe(true);
      }
    }
  });

  it('rises, and is sold whenever a table that pays one or two amounts would be', () => {
    const steps = Array.from({ length: 13 }, (_, from) => table(0).fill(1, from));
    const plain = steps.flatMap((step) => [step, step.map((prize) => 1 + 20 * prize)]);
    forAll(
      [anyBet, fc.constantFrom(...replay.RISKS)],
      (bet, risk) => {
        const ladder = proposeLadder(bet, risk);
        expect([rises(ladder), ladder.touch, ladder.avoid]).toEqual([true, bet.touch, bet.avoid]);
        if (plain.some((prizes) => quoteOf({ ...bet, prizes }).sold)) expect(quoteOf(ladder).sold).toBe(true);
      },
      1000,
    );
  });

  it('pays only its top where nearly every path reaches that', () => {
    const rungs = rungsOf(proposeLadder({ board, touch: 0x3d00003e0000000000n, avoid: 0n }, 'low'));
    expect(rungs.map(({ paths, prize }) => `${paths}: ${prize}`)).toEqual(['15: 0', '66: 0', '1206: 1']);
  });

  it('names a risk that there is not', () => {
    expect(() => proposeLadder(example, 'wild')).toThrow('A risk is low, medium or high, and not "wild".');
  });
});
