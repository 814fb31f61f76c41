import { type Action, sameAction } from '../action.ts';
import { IllegalActionError, UnknownRulesError } from '../errors.ts';
import { historyOf } from '../hand.ts';
import type { Hand } from '../state.ts';
import { type HandView, viewFor } from '../view.ts';
import { decideV1 } from './v1/decide.ts';

/** The version of the rules that Riemann plays by today. Logs record it. */
export const RIEMANN_VERSION = 1;

// Old logs are checked against these for ever. To change how Riemann plays, add a version and leave the rest alone.
const RULE_SETS = new Map([[1, decideV1]]);

function ruleSet(version: number): (view: HandView) => Action {
  const decide = RULE_SETS.get(version);
  if (decide) return decide;
  throw new UnknownRulesError(
    `Riemann's rules have no version ${version} in this release, which ends at ${RIEMANN_VERSION}.`,
  );
}

/**
 * Riemann's move, which depends on nothing but the view of the seat on turn.
 * @example hand = act(hand, riemannAction(viewFor(hand, hand.toAct)))
 */
export function riemannAction(view: HandView, version = RIEMANN_VERSION): Action {
  const decide = ruleSet(version);
  if (view.legal.length === 0) throw new IllegalActionError('This is not the view of the seat on turn.');
  return decide(view);
}

/** A move that Riemann's rules would not have made. */
export interface Deviation {
  /** The move's index in the hand, from 0. */
  readonly at: number;
  readonly played: Action;
  readonly expected: Action;
}

/** The first move of `seat` that differs from Riemann's rules, or `null` if it followed them throughout. */
export function findDeviation(hand: Hand, seat: number, version = RIEMANN_VERSION): Deviation | null {
  const decide = ruleSet(version);
  const states = historyOf(hand);
  for (const [at, move] of hand.moves.entries()) {
    if (move.seat !== seat) continue;
    const expected = decide(viewFor(states[at], seat));
    if (!sameAction(expected, move.action)) return { at, played: move.action, expected };
  }
  return null;
}
