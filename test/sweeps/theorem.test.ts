// No rule for when to cash out changes the 97%. Every figure here comes from the deployed facet.
import { deepStrictEqual } from 'node:assert';
import { expect } from 'chai';
import hre from 'hardhat';
import { TICKETS } from '../../src/sdk/replay/index.ts';
import { customData, liveFacet, readState, SETTLED } from '../contracts/replay/live-facet.ts';
import { markedForm, scoreAt } from '../contracts/replay/naive-tickets.ts';
import { deploySweeper } from '../contracts/replay/sweeper.ts';
import { naiveMasks, wordWithWindow } from '../support/paths.ts';

// The wager is odd, so that every value is rounded.
const WAGER = 10n ** 18n + 7n;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const sum = (values) => values.reduce((total, value) => total + value, 0n);

const EIGHT_FIVE = {
  ...Object.fromEntries(TICKETS.map((ticket) => [ticket, markedForm(5, ticket)])),
  'through 3-3': { points: 5, touch: 0n, avoid: 0x37000000000000n },
  'two down, and through 5-5': { points: 5, touch: 0x200010000800040000n, avoid: 0x1c00000000000000000000n },
};

// The loser scores the last point. No ticket stays open for longer, so none has more breaks.
const LAST_POINT = { points: 2, touch: scoreAt(12, 1), avoid: 0n };

describe('Replay: every rule for stopping returns 97%', () => {
  let facet, drawAll;

  before(async () => {
    const game = await hre.ethers.deployContract('Replay');
    facet = liveFacet(game);
    drawAll = await deploySweeper(game);
  });

  /**
   * The game as the facet plays it. A position is the start or a break; `stretches` holds, for each point that the player
   * may play on to, where every rank of the next word leads. A position that has ended has no stretches.
   */
  async function explore(ticket, choicesAfter) {
    const positions = new Map();

    async function positionAfter(step) {
      const known = positions.get(step.newGameState);
      if (known) return known;
      const state = readState(step.newGameState);
      const position = { ...state, value: step.payout, stretches: new Map() };
      positions.set(step.newGameState, position);
      if (step.nextPhase === SETTLED) return position;

      const round = facet.round(WAGER, customData(ticket, 1));
      position.value =
        state.played === 0 ? await round.value(step.newGameState) : (await round.act(step.newGameState, 0)).payout;
      const everyRank = range(0, state.remaining - 1).map(wordWithWindow);
      for (const until of choicesAfter(state.played)) {
        const asking =
          state.played === 0
            ? facet.round(WAGER, customData(ticket, until)).start()
            : round.act(step.newGameState, until);
        const next = [];
        for (const drawn of await drawAll(round.at((await asking).newGameState), everyRank))
          next.push(await positionAfter(drawn));
        position.stretches.set(until, next);
      }
      return position;
    }

    const start = await positionAfter(await facet.round(WAGER, customData(ticket, 1)).start());
    return { start, open: [...positions.values()].filter(({ stretches }) => stretches.size > 0) };
  }

  function expectFairStretches(open) {
    for (const { value, remaining, stretches } of open) {
      for (const next of stretches.values()) {
        // Both sides are the same exact amount, each rounded down by less than one base unit.
        const excess = sum(next.map((position) => position.value)) - value * BigInt(remaining);
        expect(Math.abs(Number(excess))).to.be.below(remaining);
      }
    }
  }

  /**
   * The payouts of one rule for stopping, added up over the paths that remain, by backward induction. `prefer` picks
   * between cashing out and each stretch. The sums are whole numbers, because as many ranks lead to a break as paths
   * remain after it.
   */
  function totalPayout(position, prefer, known = new Map()) {
    if (known.has(position)) return known.get(position);
    const cashOut = position.value * BigInt(position.remaining);
    const playOn = [...position.stretches.values()].map((next) => {
      const reached = [...new Set(next)];
      for (const later of reached) expect(next.filter((one) => one === later)).to.have.length(later.remaining);
      return sum(reached.map((later) => totalPayout(later, prefer, known)));
    });
    const total = prefer(position.played === 0 ? playOn : [cashOut, ...playOn]);
    known.set(position, total);
    return total;
  }

  function expectBestAndWorstReturn97(start) {
    const paths = BigInt(start.remaining);
    const ascending = (totals) => totals.toSorted((a, b) => Number(a - b));
    const best = totalPayout(start, (totals) => ascending(totals).at(-1));
    const worst = totalPayout(start, (totals) => ascending(totals)[0]);
    // Rounding down costs the player less than one base unit a round, and never gains them one.
    for (const total of [best, worst]) expect(97n * WAGER * paths - 100n * total).to.be.within(0n, 100n * paths - 1n);
  }

  for (const [name, ticket] of Object.entries(EIGHT_FIVE)) {
    it(`holds for 8-5 ${name}, at every break that a round can reach`, async () => {
      const { start, open } = await explore(ticket, (played) => [played + 1]);
      expect(open.length).to.be.at.least(name === 'struck-first' ? 1 : 10);
      expectFairStretches(open);
      expectBestAndWorstReturn97(start);
    });
  }

  describe('on 11-2, with a stretch of any length after any break', () => {
    let exploring;
    function explored() {
      exploring ??= explore(LAST_POINT, (played) => range(played + 1, 13));
      return exploring;
    }

    it('holds for the best and the worst choice of breaks too', async () => {
      const { start, open } = await explored();
      expectFairStretches(open);
      expectBestAndWorstReturn97(start);
    });

    it('gives every path the same chance under each of the 4,096 schedules of breaks', async () => {
      const { start } = await explored();
      const masks = naiveMasks(2).toSorted((a, b) => a - b);
      for (let schedule = 0; schedule < 2 ** 12; schedule++) {
        // Chances are counted in 78ths, so that every path should end with exactly 1.
        let chances = new Map([[start, masks.length]]);
        for (const until of range(1, 13).filter((point) => point === 13 || (schedule >> (point - 1)) & 1)) {
          const after = new Map();
          for (const [position, chance] of chances) {
            const next = position.stretches.get(until) ?? [position];
            for (const later of next) after.set(later, (after.get(later) ?? 0) + chance / next.length);
          }
          chances = after;
        }
        const ends = [...chances].map(([{ played, mask }, chance]) => [mask, played, chance]).sort(([a], [b]) => a - b);
        deepStrictEqual(
          ends,
          masks.map((mask) => [mask, 13, 1]),
        );
      }
    });
  });
});
