// The orderings of 0..size-1, numbered in lexicographic order. A rank is read in the factorial base: the digit for
// each position says how many of the items still unplaced are skipped.

export function factorial(size: number): bigint {
  let product = 1n;
  for (let factor = 2; factor <= size; factor++) product *= BigInt(factor);
  return product;
}

/** The caller makes sure that `order` holds each of 0..length-1 once. */
export function rankPermutation(order: readonly number[]): bigint {
  let rank = 0n;
  order.forEach((item, position) => {
    let skipped = 0;
    for (let later = position + 1; later < order.length; later++) if (order[later] < item) skipped++;
    rank = rank * BigInt(order.length - position) + BigInt(skipped);
  });
  return rank;
}

/** The digits of `rank` in the factorial base, highest first. */
function factorialDigits(rank: bigint, size: number): number[] {
  const digits = new Array<number>(size).fill(0);
  let rest = rank;
  for (let radix = 1; radix <= size; ) {
    // Dividing a bigint is slow, so each division takes as many digits as a number holds exactly.
    let end = radix;
    let span = 1;
    while (end <= size && span * end <= Number.MAX_SAFE_INTEGER) span *= end++;
    let chunk = Number(rest % BigInt(span));
    rest /= BigInt(span);
    for (; radix < end; radix++) {
      const higher = Math.floor(chunk / radix);
      digits[size - radix] = (chunk - higher * radix) | 0;
      chunk = higher;
    }
  }
  return digits;
}

/** The caller makes sure that 0 <= rank < size!. */
export function unrankPermutation(rank: bigint, size: number): number[] {
  const digits = factorialDigits(rank, size);
  // The unplaced items stay sorted behind the placed ones, so a pick moves only those that it skips.
  const order = digits.map((_, item) => item);
  for (let position = 0; position < size; position++) {
    const picked = order[position + digits[position]];
    for (let at = position + digits[position]; at > position; at--) order[at] = order[at - 1];
    order[position] = picked;
  }
  return order;
}
