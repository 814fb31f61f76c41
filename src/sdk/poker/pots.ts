/** The main pot or a side pot. */
export interface Pot {
  /** Cents in the pot. */
  readonly amount: number;
  /** The unfolded seats that reached its level, in turn order. */
  readonly eligible: readonly number[];
  /** Each seat's cents in it. */
  readonly shares: readonly number[];
}

/** Each distinct total of the `unfolded` seats (given in turn order) closes one pot, lowest first. */
export function buildPots(put: readonly number[], unfolded: readonly number[]): Pot[] {
  const pots: Pot[] = [];
  let floor = 0;
  for (let eligible = unfolded; eligible.length > 0; eligible = eligible.filter((seat) => put[seat] > floor)) {
    let level = put[eligible[0]];
    for (const seat of eligible) level = Math.min(level, put[seat]);
    let amount = 0;
    const shares = put.map((total) => {
      const share = Math.max(0, Math.min(total, level) - floor);
      amount += share;
      return share;
    });
    pots.push({ amount, eligible, shares });
    floor = level;
  }
  return pots;
}

/**
 * Adds a pot's payments to `flows[payer][payee]`. The losers, in turn order, deal their cents out to the winners like
 * cards, each going on from where the last one stopped. `winners` and `order` are in turn order.
 */
export function addFlows(
  flows: number[][],
  shares: readonly number[],
  winners: readonly number[],
  order: readonly number[],
): void {
  let next = 0;
  for (const payer of order) {
    if (winners.includes(payer)) continue;
    const odd = shares[payer] % winners.length;
    const each = (shares[payer] - odd) / winners.length;
    for (let turn = 0; turn < winners.length; turn++) {
      flows[payer][winners[(next + turn) % winners.length]] += turn < odd ? each + 1 : each;
    }
    next = (next + odd) % winners.length;
  }
}
