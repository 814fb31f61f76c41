import { JBIT } from '../cents.ts';
import { RuleError } from '../errors.ts';

export const MOVES = ['hit', 'stand', 'double', 'split'] as const;
export const PURCHASES = ['odds', 'call safe', 'call bust', 'peek'] as const;
export const ACTIONS = [...MOVES, ...PURCHASES] as const;

/** A way to play a hand. */
export type Move = (typeof MOVES)[number];
/** A piece of information for sale. A call also takes the hit. */
export type Purchase = (typeof PURCHASES)[number];
/** A move, or a purchase of information. */
export type Action = Move | Purchase;

/** What a spot may stake, in cents. */
export const STAKES: readonly number[] = [1, 2, 4, 8].map((jbits) => jbits * JBIT);

/** What each kind of information costs, in cents. */
export const PRICES: Readonly<Record<Purchase, number>> = {
  odds: JBIT,
  'call safe': JBIT,
  'call bust': JBIT,
  peek: 6 * JBIT,
};

/** An action is unknown, or the rules do not allow it now. */
export class IllegalPlayError extends RuleError {
  override name = 'IllegalPlayError';
}

/** Reads one of `known` in any letter case and spacing. */
export function parseAction<Known extends Action>(text: string, known: readonly Known[]): Known {
  const words = text.trim().toLowerCase().split(/\s+/).join(' ');
  const action = known.find((name) => name === words);
  if (action !== undefined) return action;
  throw new IllegalPlayError(`${JSON.stringify(text.slice(0, 20))} is none of ${known.join(', ')}.`);
}
