import { type Card, DECK_SIZE } from '../cards/card.ts';
import { type Action, drawCount } from './action.ts';
import { handName } from './evaluate.ts';
import { legalActions } from './legal.ts';
import { type Outcome, unfoldedSeats } from './outcome.ts';
import { buildPots, type Pot } from './pots.ts';
import { type Hand, type Move, owedOnTurn, type Phase, type Player, potOf } from './state.ts';
import { strengthOf } from './strength.ts';

/** A dealt-in seat as one viewer sees it. Amounts are cents. */
export interface PlayerView {
  /** Chips behind. The stacks after the hand are in the outcome. */
  readonly stack: number;
  /** All that it has put in, ante included. */
  readonly put: number;
  /** The chips in front of it in this betting round. */
  readonly bet: number;
  readonly folded: boolean;
  readonly allIn: boolean;
  /** The positions that it threw as a five-bit mask, or `null` before it has drawn. */
  readonly thrown: number | null;
  /** In dealt order. `null` while they are hidden from the viewer. */
  readonly cards: readonly Card[] | null;
  /** Such as `Pair of nines`. `null` while the cards are hidden. */
  readonly handName: string | null;
}

/** All that one seat, or a spectator, may know of a hand. */
export interface HandView {
  /** The viewer's seat, or `null` for a spectator. */
  readonly seat: number | null;
  readonly button: number;
  readonly phase: Phase;
  readonly toAct: number | null;
  /** Five entries, `null` where nobody is dealt in. */
  readonly players: readonly (PlayerView | null)[];
  /** Every cent put in so far. */
  readonly pot: number;
  /** The main pot and side pots, without this round's bets, which still lie in front of the seats. */
  readonly pots: readonly Pot[];
  /** What the seat on turn must add to match the highest bet, even if its stack is smaller. */
  readonly owed: number;
  /** What a raise adds, or 0 before this round's bet. */
  readonly step: number;
  readonly raises: number;
  readonly drawPile: number;
  /** Cards thrown at the draw. Folded hands stay with their seats, to be shown at the end. */
  readonly discardPile: number;
  readonly moves: readonly Move[];
  /** The viewer's options; empty when it is not their turn. */
  readonly legal: readonly Action[];
  readonly outcome: Outcome | null;
}

function playerView({ stack, put, bet, folded, thrown, cards }: Player, shown: boolean): PlayerView {
  return {
    stack,
    put,
    bet,
    folded,
    allIn: stack === 0,
    thrown,
    cards: shown ? cards : null,
    handName: shown ? handName(strengthOf(cards)) : null,
  };
}

/**
 * What `seat` may see, or with `null` what a spectator may. Other seats' cards appear only once the hand is over.
 * @example viewFor(hand, 2).players[2].cards
 */
export function viewFor(hand: Hand, seat: number | null): HandView {
  const { button, phase, toAct, players } = hand;
  let discardPile = 0;
  for (const player of players) discardPile += drawCount(player?.thrown ?? 0);
  const gathered = players.map((player) => (player === null ? 0 : player.put - player.bet));
  return {
    seat,
    button,
    phase,
    toAct,
    players: players.map((player, index) => player && playerView(player, index === seat || phase === 'over')),
    pot: potOf(hand),
    pots: buildPots(gathered, unfoldedSeats(players, button)),
    owed: owedOnTurn(hand),
    step: hand.step,
    raises: hand.raises,
    drawPile: DECK_SIZE - hand.dealt,
    discardPile,
    moves: hand.moves,
    legal: seat === toAct ? legalActions(hand) : [],
    outcome: hand.outcome,
  };
}
