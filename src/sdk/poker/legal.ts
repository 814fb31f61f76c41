import { JBIT } from '../cents.ts';
import { type Action, AWAY, BET_SIZES, BETTING_ACTIONS, DRAWS } from './action.ts';
import { IllegalActionError } from './errors.ts';
import { type Betting, countAbleToBet, type Hand, playerOnTurn } from './state.ts';

const MAX_RAISES = 2;

/** Why the seat on turn may not take `action`, or `null` if it may. Both "can I" and "do it" come here. */
export function refusal(hand: Betting, action: Action): string | null {
  if (hand.phase === 'over') return 'The hand is over.';
  if (action.kind === 'away') return null;
  if (hand.phase === 'draw') {
    if (action.kind !== 'draw') return 'It is the draw: throw 0 to 5 cards.';
    return (action.mask & 31) === action.mask ? null : 'A draw is a five-bit mask of the positions thrown.';
  }

  const { stack, bet, acted } = playerOnTurn(hand);
  const owed = hand.price - bet;
  switch (action.kind) {
    case 'fold':
      return null;
    case 'check':
      return owed > 0 ? 'There is a bet to answer, so the seat cannot check.' : null;
    case 'call':
      return owed > 0 ? null : 'There is no bet to call.';
    case 'bet':
      if (!BET_SIZES.includes(action.size)) return 'A bet is 1, 2, 4 or 8 jbits.';
      if (owed > 0) return 'This round already has its bet: call, raise or fold.';
      return action.size > 1 && stack <= (action.size / 2) * JBIT
        ? 'A smaller bet already puts the seat all in.'
        : null;
    case 'raise':
      if (owed === 0) return 'There is no bet to raise.';
      if (stack <= owed) return 'Calling takes the whole stack, so there is nothing to raise with.';
      if (hand.raises === MAX_RAISES) return 'This round has had its two raises.';
      if (countAbleToBet(hand.players) === 1) return 'No other seat has chips to answer a raise.';
      return acted ? 'The seat has already acted, and a short raise gives no new right to raise.' : null;
    case 'draw':
      return 'It is a betting round, not the draw.';
    default:
      return 'There is no such action.';
  }
}

/** @throws {IllegalActionError} with the reason, if the seat on turn may not take `action` */
export function assertLegal(betting: Betting, action: Action): void {
  const reason = refusal(betting, action);
  if (reason !== null) throw new IllegalActionError(reason);
}

/** Whatever the hand, all of these are legal at the draw. */
const DRAW_ACTIONS = [...DRAWS, AWAY];

/**
 * Every action open to the seat on turn, `away` included, and none once the hand is over.
 * @example legalActions(hand).some((action) => action.kind === 'raise')
 */
export function legalActions(hand: Hand): Action[] {
  if (hand.phase === 'draw') return DRAW_ACTIONS.slice();
  return BETTING_ACTIONS.filter((action) => refusal(hand, action) === null);
}

/** The cents that a legal action would take from the seat on turn. */
export function costOf(action: Action, turn: { stack: number; owed: number; step: number }): number {
  if (action.kind === 'bet') return Math.min(turn.stack, action.size * JBIT);
  if (action.kind === 'call') return Math.min(turn.stack, turn.owed);
  return action.kind === 'raise' ? Math.min(turn.stack, turn.owed + turn.step) : 0;
}
