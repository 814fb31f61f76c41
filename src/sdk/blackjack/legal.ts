import { formatJbits } from '../cents.ts';
import { ACTIONS, type Action, PRICES } from './action.ts';
import { type Hand, pointsOf } from './hand.ts';
import { handAt, oddsAt, peekedCardIsNext, type Round, type Turn } from './round.ts';

/** The cents that an action takes from the player. */
export function costOf(action: Action, hand: Pick<Hand, 'stake'>): number {
  if (action === 'hit' || action === 'stand') return 0;
  return action === 'double' || action === 'split' ? hand.stake : PRICES[action];
}

function ruleAgainst(round: Round, turn: Turn, action: Action): string | null {
  const { cards, split } = handAt(round, turn);
  switch (action) {
    case 'hit':
    case 'stand':
      return null;
    case 'double':
      return cards.length === 2 ? null : 'Only a hand of two cards may double.';
    case 'split':
      if (split) return 'A spot splits only once.';
      return cards.length === 2 && pointsOf(cards[0]) === pointsOf(cards[1])
        ? null
        : 'Only two cards of equal value may be split.';
    case 'peek':
      return round.peek === null ? null : 'There is one peek a round.';
  }
  if (peekedCardIsNext(round)) return 'Odds and calls are closed while a peeked card is next.';
  if (action === 'odds') return round.oddsBought ? 'The odds of this decision are already bought.' : null;
  const side = action === 'call safe' ? 'safe' : 'bust';
  return oddsAt(round, turn)[side] === 0 ? `No unseen card makes this hit ${side}.` : null;
}

/** Why a player with `funds` cents to spare may not take an action, or `null` if they may. */
export function refusalOf(round: Round, action: Action, funds: number): string | null {
  if (round.turn === null) return 'The round is over.';
  if (!ACTIONS.includes(action)) return `There is no such action: use ${ACTIONS.join(', ')}.`;
  const rule = ruleAgainst(round, round.turn, action);
  if (rule !== null) return rule;
  const cost = costOf(action, handAt(round, round.turn));
  return cost > funds ? `That costs ${formatJbits(cost)} jbits, and you have ${formatJbits(funds)}.` : null;
}

/**
 * What the spot whose turn it is may do with `funds` cents to spare. Empty once the round is over.
 * @example legalActions(round, 0) // ['hit', 'stand']
 */
export function legalActions(round: Round, funds = Number.POSITIVE_INFINITY): Action[] {
  return ACTIONS.filter((action) => refusalOf(round, action, funds) === null);
}
