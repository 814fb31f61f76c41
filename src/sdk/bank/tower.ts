import { MalformedInputError } from '../errors.ts';

/** Multipliers are whole millionths. */
export const TOWER_SCALE = 1_000_000;

/** t(0) = 1 and t(n) = sqrt(2) to the power t(n - 1), rounded, up to the first term that rounds to 2. */
const TOWER = [
  1_000_000, 1_414_214, 1_632_527, 1_760_840, 1_840_911, 1_892_713, 1_927_000, 1_950_035, 1_965_665, 1_976_342,
  1_983_668, 1_988_712, 1_992_191, 1_994_594, 1_996_257, 1_997_407, 1_998_203, 1_998_755, 1_999_137, 1_999_402,
  1_999_586, 1_999_713, 1_999_801, 1_999_862, 1_999_904, 1_999_934, 1_999_954, 1_999_968, 1_999_978, 1_999_985,
  1_999_989, 1_999_993, 1_999_995, 1_999_996, 1_999_998, 1_999_998, 1_999_999, 1_999_999, 1_999_999, 2_000_000,
];

/**
 * The multiplier, in millionths, for a move of `points` basis points: positive the player's way, negative against.
 * Opposite moves sum to exactly 2.
 *
 * @example
 * towerMultiplier(1); // 1_414_214
 * towerMultiplier(-1); // 585_786
 */
export function towerMultiplier(points: number): number {
  if (!Number.isInteger(points)) throw new MalformedInputError(`A move must be whole basis points, not ${points}.`);
  const gain = TOWER[Math.min(Math.abs(points), TOWER.length - 1)];
  return points < 0 ? 2 * TOWER_SCALE - gain : gain;
}

/** A value in cents after one tick, floored. Exact for any value up to 2^53 / 2,000,000, about 45 million jbits. */
export function valueAfter(value: number, multiplier: number): number {
  const product = value * multiplier;
  return (product - (product % TOWER_SCALE)) / TOWER_SCALE;
}
