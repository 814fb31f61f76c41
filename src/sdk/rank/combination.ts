/** C(n, k), exact while it stays far below 2^53. It is 0 when k is outside 0 to n. */
export function binomial(n: number, k: number): number {
  if (k < 0 || k > n) return 0;
  let ways = 1;
  for (let taken = 1; taken <= k; taken++) ways = (ways * (n - k + taken)) / taken;
  return ways;
}

/** The set of k positions out of n that has this rank in lexicographic order, as a bit mask. */
export function unrankCombination(n: number, k: number, rank: number): number {
  let mask = 0;
  let rest = rank;
  for (let position = 0, left = k; left > 0; position++) {
    const startingHere = binomial(n - position - 1, left - 1);
    if (rest < startingHere) {
      mask |= 1 << position;
      left--;
    } else rest -= startingHere;
  }
  return mask;
}

/** The inverse of `unrankCombination`, for a mask with exactly k of its n bits set. */
export function rankCombination(n: number, k: number, mask: number): number {
  let rank = 0;
  for (let position = 0, left = k; left > 0; position++) {
    if (mask & (1 << position)) left--;
    else rank += binomial(n - position - 1, left - 1);
  }
  return rank;
}
