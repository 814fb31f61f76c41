// A second way to share out the chips, written apart from the SDK's: another evaluator, layers instead of pots, exact
// fractions instead of division, and cents handed over one by one.
import { evaluateStrings } from '@pokertools/evaluator';
import { cardName } from '../../../../../src/sdk/cards/card.ts';

/** Sixtieths of a cent divide evenly among one to five winners. */
export const SIXTIETHS = 60;

export function splitExactly({ players, button }) {
  const order = [1, 2, 3, 4, 5].map((offset) => (button + offset) % 5).filter((seat) => players[seat]);
  const score = players.map((player) => player && evaluateStrings(player.cards.map(cardName)));
  const levels = [...new Set(order.map((seat) => players[seat].put))].sort((a, b) => a - b);

  const exact = [0, 0, 0, 0, 0];
  const byContenders = new Map();
  levels.forEach((level, index) => {
    const height = level - (levels[index - 1] ?? 0);
    const payers = order.filter((seat) => players[seat].put >= level);
    const contenders = payers.filter((seat) => !players[seat].folded);
    const winners = contenders.filter((seat) => contenders.every((other) => score[seat] <= score[other]));
    for (const seat of winners) exact[seat] += (height * payers.length * SIXTIETHS) / winners.length;

    const pot = byContenders.get(contenders.length) ?? { winners, paid: [0, 0, 0, 0, 0] };
    for (const seat of payers) pot.paid[seat] += height;
    byContenders.set(contenders.length, pot);
  });
  return { order, exact, pots: [...byContenders.values()] };
}

/** What each seat should take: the whole cents of its exact share, and odd cents to the earliest winners. */
export function wholeCents(pots) {
  const taken = [0, 0, 0, 0, 0];
  for (const { winners, paid } of pots) {
    const amount = paid.reduce((a, b) => a + b);
    for (const seat of winners) taken[seat] += Math.floor(amount / winners.length);
    for (const seat of winners.slice(0, amount % winners.length)) taken[seat]++;
  }
  return taken;
}

export function flowsCentByCent(order, pots) {
  const flows = [0, 1, 2, 3, 4].map(() => [0, 0, 0, 0, 0]);
  for (const { winners, paid } of pots) {
    let turn = 0;
    for (const payer of order.filter((seat) => !winners.includes(seat))) {
      for (let cent = 0; cent < paid[payer]; cent++) flows[payer][winners[turn++ % winners.length]]++;
    }
  }
  return flows;
}
