import type { Card } from '../cards/card.ts';
import { addFlows, buildPots, type Pot } from './pots.ts';
import { SEATS, seatsAfter } from './seats.ts';
import { strengthOf } from './strength.ts';

/** A pot and who took it. */
export interface WonPot extends Pot {
  /** In turn order. */
  readonly winners: readonly number[];
}

/** How a hand ended. Amounts are cents, before any abit ledger. */
export interface Outcome {
  /** False if everyone else folded. */
  readonly showdown: boolean;
  /** The main pot first. The last includes any `uncalled` chips. */
  readonly pots: readonly WonPot[];
  /** The part of the largest stake that nobody matched, which simply goes back. */
  readonly uncalled: { readonly seat: number; readonly amount: number } | null;
  /** The seats that were paid by another, in turn order. */
  readonly winners: readonly number[];
  /** `flows[i][j]` is what seat i paid seat j. */
  readonly flows: readonly (readonly number[])[];
  /** Each seat's gain or loss. */
  readonly net: readonly number[];
  /** `null` where nobody was dealt in. */
  readonly stacks: readonly (number | null)[];
}

/** By seat, what an outcome depends on. */
type Players = readonly ({ stack: number; put: number; folded: boolean; cards: readonly Card[] } | null)[];

export function unfoldedSeats(players: Players, button: number): number[] {
  return seatsAfter(button).filter((seat) => players[seat]?.folded === false);
}

function uncalledChips(put: readonly number[]): Outcome['uncalled'] {
  const seat = put.indexOf(Math.max(...put));
  let matched = 0;
  for (const other of SEATS) if (other !== seat) matched = Math.max(matched, put[other]);
  return put[seat] > matched ? { seat, amount: put[seat] - matched } : null;
}

export function outcomeOf(players: Players, button: number): Outcome {
  const order = seatsAfter(button);
  const unfolded = unfoldedSeats(players, button);
  const put = players.map((player) => player?.put ?? 0);
  const strengths = players.map((player) => (player === null ? 0 : strengthOf(player.cards)));
  const flows = SEATS.map(() => [0, 0, 0, 0, 0]);

  const pots = buildPots(put, unfolded).map(({ amount, eligible, shares }) => {
    let best = 0;
    for (const seat of eligible) best = Math.max(best, strengths[seat]);
    const winners = eligible.filter((seat) => strengths[seat] === best);
    addFlows(flows, shares, winners, order);
    return { amount, eligible, shares, winners };
  });

  const net = SEATS.map((seat) => SEATS.reduce((total, other) => total + flows[other][seat] - flows[seat][other], 0));
  return {
    showdown: unfolded.length > 1,
    pots,
    uncalled: uncalledChips(put),
    winners: unfolded.filter((seat) => flows.some((row) => row[seat] > 0)),
    flows,
    net,
    stacks: players.map((player, seat) => (player === null ? null : player.stack + player.put + net[seat])),
  };
}
