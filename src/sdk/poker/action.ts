import { type Card, cardName, parseCard } from '../cards/card.ts';
import { IllegalActionError, UnknownActionError } from './errors.ts';

/** In jbits. */
export const BET_SIZES = [1, 2, 4, 8] as const;
export type BetSize = (typeof BET_SIZES)[number];

/**
 * What the seat on turn does. A draw names positions and not cards, so every action can be shown to everyone: bit `i`
 * of `mask` throws the `i`-th card in dealt order.
 */
export type Action =
  | { readonly kind: 'check' | 'call' | 'raise' | 'fold' | 'away' }
  | { readonly kind: 'bet'; readonly size: BetSize }
  | { readonly kind: 'draw'; readonly mask: number };

export const CHECK: Action = Object.freeze({ kind: 'check' });
export const CALL: Action = Object.freeze({ kind: 'call' });
export const RAISE: Action = Object.freeze({ kind: 'raise' });
export const FOLD: Action = Object.freeze({ kind: 'fold' });
export const AWAY: Action = Object.freeze({ kind: 'away' });
export const BETS: readonly Action[] = BET_SIZES.map((size) => Object.freeze({ kind: 'bet', size }));
/** Indexed by mask. */
export const DRAWS: readonly Action[] = Array.from({ length: 32 }, (_, mask) => Object.freeze({ kind: 'draw', mask }));

/** Every action but the draws. */
export const BETTING_ACTIONS: readonly Action[] = [CHECK, ...BETS, CALL, RAISE, FOLD, AWAY];

export function sameAction(a: Action, b: Action): boolean {
  if (a.kind === 'bet') return b.kind === 'bet' && a.size === b.size;
  if (a.kind === 'draw') return b.kind === 'draw' && a.mask === b.mask;
  return a.kind === b.kind;
}

/** The cards that a draw's mask throws. */
export function thrownCards(cards: readonly Card[], mask: number): Card[] {
  return cards.filter((_, position) => (mask >> position) & 1);
}

export function drawCount(mask: number): number {
  return (mask & 1) + ((mask >> 1) & 1) + ((mask >> 2) & 1) + ((mask >> 3) & 1) + (mask >> 4);
}

/** An action as a record writes it, such as `bet 4` or `draw Qd 5d`. `cards` are the seat's, before the action. */
export function formatAction(action: Action, cards: readonly Card[]): string {
  if (action.kind === 'bet') return `bet ${action.size}`;
  if (action.kind === 'draw') return ['draw', ...thrownCards(cards, action.mask).map(cardName)].join(' ');
  return action.kind;
}

const BY_TEXT = new Map(BETTING_ACTIONS.map((action) => [formatAction(action, []), action]));

/**
 * Reads an action in any letter case and spacing. `cards` are those of the seat on turn, in dealt order.
 * @throws {UnknownActionError}
 * @throws {IllegalActionError} if a thrown card is not held or is named twice
 * @example parseAction('draw Qd 5d', cards) // { kind: 'draw', mask: 0b01001 }
 */
export function parseAction(text: string, cards: readonly Card[]): Action {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (words[0] === 'draw') return DRAWS[maskOf(words.slice(1).map(parseCard), cards)];
  const action = BY_TEXT.get(words.join(' '));
  if (action) return action;
  throw new UnknownActionError(
    `${JSON.stringify(text.slice(0, 40))} is not an action: use ${[...BY_TEXT.keys()].join(', ')}, or draw and the cards thrown.`,
  );
}

function maskOf(thrown: readonly Card[], cards: readonly Card[]): number {
  let mask = 0;
  for (const card of thrown) {
    const position = cards.indexOf(card);
    if (position < 0) throw new IllegalActionError(`The seat on turn does not hold ${cardName(card)}.`);
    if ((mask >> position) & 1) throw new IllegalActionError(`${cardName(card)} is thrown twice.`);
    mask |= 1 << position;
  }
  return mask;
}
