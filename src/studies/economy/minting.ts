import { HOUR_MS } from '../../sdk/bank/clock.ts';
import { TICK_MS, VOLATILITY } from '../../sdk/bank/feed.ts';
import { closePosition, openPosition } from '../../sdk/bank/market.ts';
import type { Rules } from '../../sdk/bank/pass-time.ts';
import { TOWER_SCALE, towerMultiplier, valueAfter } from '../../sdk/bank/tower.ts';
import { JBIT } from '../../sdk/cents.ts';
import { type Random, seededRandom } from '../random.ts';
import { estimateEach, type Progress } from '../sample.ts';
import { Player, studyIndex, USUAL_STAKE } from './player.ts';

const ROUND_MS = 120_000;
const TICKS_HELD = 3;
const VOLATILITIES = [0.25, 0.5, VOLATILITY, 2, 5, 10];

interface Economy extends Rules {
  readonly name: string;
  readonly stake: number;
  readonly volatilities: readonly number[];
}

const TOWER = { hasTimer: true, multiplierOf: towerMultiplier, stake: USUAL_STAKE, volatilities: VOLATILITIES };

const ECONOMIES: readonly Economy[] = [
  { ...TOWER, name: 'tower and timer' },
  { ...TOWER, name: 'no market', stake: 0, volatilities: [VOLATILITY] },
  { ...TOWER, name: 'no timer', hasTimer: false },
  { ...TOWER, name: 'flat 1:1 and timer', multiplierOf: (points) => TOWER_SCALE + (points * TOWER_SCALE) / 10_000 },
  { ...TOWER, name: 'even money and timer', multiplierOf: (points) => TOWER_SCALE * (1 + Math.sign(points)) },
];

export const MINTING_CASES = ECONOMIES.flatMap((economy) =>
  economy.volatilities.map((volatility) => ({ economy, volatility })),
);

export interface MintingOptions {
  readonly seed: number;
  readonly players: number;
  readonly hours: number;
}

/** The cents, and fractions of one, that flooring takes from a stake as it passes through these multipliers. */
function lostToRounding(stake: number, multipliers: readonly number[]): number {
  let value = stake;
  let lost = 0;
  for (const multiplier of multipliers) {
    lost += ((value * multiplier) % TOWER_SCALE) / TOWER_SCALE;
    value = valueAfter(value, multiplier);
  }
  return lost;
}

/**
 * What one player gains, in jbits an hour. The market's result is split into rounding and luck. Luck has a mean of exactly
 * zero and most of the variance, so `printed` leaves it out, and it is reported beside as a check.
 */
function simulatePlayer(economy: Economy, volatility: number, hours: number, random: Random) {
  const index = studyIndex(random, volatility);
  const player = new Player(index, economy);
  let floored = 0;
  for (let time = 0; time < hours * HOUR_MS; time += ROUND_MS) {
    const stake = Math.min(player.account.balance, economy.stake);
    if (stake > 0) {
      const order = { id: 'position', side: random.below(2) ? 'long' : 'short', reserved: false, stake } as const;
      player.act((books, feed) => openPosition(books, order, feed));
      player.waitUntil(time + TICKS_HELD * TICK_MS);
      if (player.account.positions.length > 0) player.act((books, feed) => closePosition(books, order.id, feed));
      const moves = Array.from({ length: TICKS_HELD }, (_, held) => index.move(time / TICK_MS + held + 1) as number);
      floored += lostToRounding(
        stake,
        moves.map((move) => economy.multiplierOf(order.side === 'long' ? move : -move)),
      );
    }
    player.waitUntil(time + ROUND_MS);
  }
  const [timer, market, rounding] = [player.fromTimer, player.fromMarket, 0 - floored].map(
    (cents) => cents / JBIT / hours,
  );
  return { timer, rounding, printed: timer + rounding, luck: market - rounding };
}

/** What each economy adds to one player's supply, in jbits an hour. Players are independent, each with an index of their own. */
export function studyMinting({ seed, players, hours }: MintingOptions, progress?: Progress) {
  const cases = MINTING_CASES.map(({ economy, volatility }) => {
    const random = seededRandom(seed, `minting ${economy.name} ${volatility}`);
    const runs = Array.from({ length: players }, () => {
      progress?.advance();
      return simulatePlayer(economy, volatility, hours, random);
    });
    return { economy: economy.name, volatility, ...estimateEach(runs) };
  });
  return { study: 'minting', seed, players, hours, cases };
}
