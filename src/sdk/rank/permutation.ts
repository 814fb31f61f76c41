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

/** The caller makes sure that 0 <= rank < size!. */
export function unrankPermutation(rank: bigint, size: number): number[] {
  const order = new Array<number>(size);
  let rest = rank;
  for (let radix = 1; radix <= size; ) {
    // Dividing a bigint is slow, so each division takes as many digits as a number holds exactly.
    let end = radix;
    let span = 1;
    while (end <= size && span * end <= Number.MAX_SAFE_INTEGER) span *= end++;
    let digits = Number(rest % BigInt(span));
    rest /= BigInt(span);

    for (; radix < end; radix++) {
      const higher = Math.floor(digits / radix);
      const item = (digits - higher * radix) | 0;
      digits = higher;
      // The ordering grows from the right: a new first item pushes up the later ones that it does not skip.
      order[size - radix] = item;
      for (let later = size - radix + 1; later < size; later++) order[later] += (item - 1 - order[later]) >>> 31;
    }
  }
  return order;
}
