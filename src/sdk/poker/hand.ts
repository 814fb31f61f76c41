import type { Action } from './action.ts';
import { applyAction, copyPlayer, type Draft, passTurn } from './betting.ts';
import { assertSeats, type Deal, dealHand, dealOf, postAntes } from './deal.ts';
import { outcomeOf } from './outcome.ts';
import type { Betting, Hand } from './state.ts';

function draftOf(hand: Hand) {
  return {
    button: hand.button,
    deck: hand.deck,
    dealt: hand.dealt,
    players: hand.players.slice(),
    phase: hand.phase,
    toAct: hand.toAct,
    price: hand.price,
    step: hand.step,
    raises: hand.raises,
    moves: hand.moves,
    outcome: hand.outcome,
  };
}

/**
 * The hand after the seat on turn takes `action`. `hand` itself is never changed.
 * @throws {IllegalActionError}
 * @example hand = act(hand, { kind: 'bet', size: 2 })
 */
export function act(hand: Hand, action: Action): Hand {
  const draft = draftOf(hand);
  applyAction(draft, action);
  if (action.kind === 'draw') {
    const { mask } = action;
    const player = copyPlayer(draft, hand.toAct as number);
    player.cards = player.cards.map((card, position) => ((mask >> position) & 1 ? draft.deck[draft.dealt++] : card));
  }
  if (draft.phase === 'over') draft.outcome = outcomeOf(draft.players, draft.button);
  return draft;
}

/** Every state that `hand` has been in: as dealt, then after each move. */
export function historyOf(hand: Hand): Hand[] {
  const states = [dealHand(dealOf(hand))];
  for (const [index, { action }] of hand.moves.entries()) states.push(act(states[index], action));
  return states;
}

/**
 * The chips and the turn after `actions`, for a player who does not know the deck.
 * @throws {InvalidDealError}
 * @throws {IllegalActionError}
 */
export function replayBetting({ button, stacks }: Omit<Deal, 'deck'>, actions: readonly Action[]): Betting {
  assertSeats(button, stacks);
  const players = postAntes(stacks, () => undefined);
  const draft: Draft = { button, players, phase: 'bet1', toAct: button, price: 0, step: 0, raises: 0, moves: [] };
  passTurn(draft);
  for (const action of actions) applyAction(draft, action);
  return draft;
}
