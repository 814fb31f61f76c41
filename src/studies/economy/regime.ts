import { inPlay } from '../../sdk/bank/account.ts';
import { HOUR_MS } from '../../sdk/bank/clock.ts';
import { TICK_MS, VOLATILITY } from '../../sdk/bank/feed.ts';
import { towerMultiplier } from '../../sdk/bank/tower.ts';
import { JBIT } from '../../sdk/cents.ts';
import { seededRandom } from '../random.ts';
import { estimateEach, type Progress } from '../sample.ts';
import { Player, studyIndex, USUAL_STAKE } from './player.ts';
import { clearWithReserve, clearZeroSum, type Trade } from './population.ts';

const ROUNDS_AN_HOUR = 20;
const ROUND_MS = HOUR_MS / ROUNDS_AN_HOUR;
const SHOCK_ROUND = 3 * ROUNDS_AN_HOUR;
const ROUNDS = SHOCK_ROUND + 1 + ROUNDS_AN_HOUR;
/** In the shock everyone stakes their whole balance, nine in ten of them long, and the index falls this far. */
const SHOCK_POINTS = 5;

export const REGIMES = [
  { name: 'zero-sum', clear: clearZeroSum, hasTimer: false },
  { name: 'zero-sum, timer', clear: clearZeroSum, hasTimer: true },
  { name: 'reserve', clear: clearWithReserve, hasTimer: false },
  { name: 'reserve, timer', clear: clearWithReserve, hasTimer: true },
];

export interface RegimeOptions {
  readonly seed: number;
  readonly populations: number;
  readonly players: number;
}

const tickOf = (round: number) => (round * ROUND_MS) / TICK_MS + 1;

function census(players: readonly Player[]) {
  const mean = (of: (player: Player) => number) => players.reduce((sum, one) => sum + of(one), 0) / players.length;
  const supply = mean((player) => player.holdings);
  const richest = players.toSorted((a, b) => b.holdings - a.holdings).slice(0, Math.ceil(players.length / 10));
  return {
    supply: supply / JBIT,
    reserve: mean(({ account }) => inPlay(account, 'reserve')) / JBIT,
    staked: mean(({ staked }) => staked) / JBIT,
    broke: 100 * mean(({ account }) => Number(account.balance < JBIT)),
    richest: (100 * mean((player) => (richest.includes(player) ? player.holdings : 0))) / (supply || 1),
  };
}

/** One population's history. Each regime meets the same index and the same choices of side. */
function simulatePopulation(
  { clear, hasTimer }: (typeof REGIMES)[number],
  { seed, players: size }: RegimeOptions,
  run: number,
) {
  const shock = new Map([[tickOf(SHOCK_ROUND), -SHOCK_POINTS]]);
  const feed = studyIndex(seededRandom(seed, `regime index ${run}`), VOLATILITY, shock);
  const moves = Array.from({ length: ROUNDS }, (_, round) => feed.move(tickOf(round)) as number);
  const sides = seededRandom(seed, `regime sides ${run}`);
  const players = Array.from({ length: size }, () => new Player(feed, { hasTimer, multiplierOf: towerMultiplier }));

  const history = [census(players)];
  for (const [round, move] of moves.entries()) {
    const trades = players.map((player, place): Trade => {
      const { balance } = player.account;
      if (round === SHOCK_ROUND) return { player, side: place % 10 === 0 ? 'short' : 'long', stake: balance };
      return { player, side: sides.below(2) ? 'long' : 'short', stake: Math.min(balance, USUAL_STAKE) };
    });
    clear(
      trades.filter(({ stake }) => stake > 0),
      round * ROUND_MS,
      move,
    );
    for (const player of players) player.waitUntil((round + 1) * ROUND_MS);
    history.push(census(players));
  }

  const [hourBefore, before, after, end] = [SHOCK_ROUND - ROUNDS_AN_HOUR, SHOCK_ROUND, SHOCK_ROUND + 1, ROUNDS].map(
    (round) => history[round],
  );
  const figures = {
    supply: before.supply,
    reserve: before.reserve,
    circulation: (before.staked - hourBefore.staked) / (before.supply || 1),
    broke: before.broke,
    richest: before.richest,
    supplyAfterShock: after.supply,
    brokeAfterShock: after.broke,
    richestAfterShock: after.richest,
    supplyHourLater: end.supply,
    circulationHourLater: (end.staked - after.staked) / (end.supply || 1),
    brokeHourLater: end.broke,
  };
  return { figures, supplies: history.map(({ supply }) => supply) };
}

/** Three calm hours, a round in which most are wrong at once, and one hour more. Populations are independent. */
export function studyRegime(options: RegimeOptions, progress?: Progress) {
  const regimes = REGIMES.map((regime) => {
    const runs = Array.from({ length: options.populations }, (_, run) => {
      progress?.advance();
      return simulatePopulation(regime, options, run);
    });
    const supplyOverTime = runs[0].supplies.map((_, round) => ({
      hour: round / ROUNDS_AN_HOUR,
      ...estimateEach(runs.map(({ supplies }) => ({ supply: supplies[round] }))),
    }));
    return { regime: regime.name, ...estimateEach(runs.map(({ figures }) => figures)), supplyOverTime };
  });
  const { seed, populations, players } = options;
  return { study: 'regime', seed, populations, players, regimes };
}
