import { cardName, sortCards } from '../cards/card.ts';
import { rankDeck, unrankDeck } from '../cards/deck.ts';
import { deckRankSchema } from '../cards/schema.ts';
import { ActionCountError, RefusedActionError, type RuleError } from '../errors.ts';
import { parseWith } from '../schema.ts';
import { formatAction, parseAction } from './action.ts';
import { dealHand, dealOf } from './deal.ts';
import { act, historyOf } from './hand.ts';
import { applyLedger, gainFromRiemann } from './ledger.ts';
import type { Outcome } from './outcome.ts';
import { handRecordSchema } from './schema.ts';
import { type Hand, playerOnTurn } from './state.ts';

/** All that is needed to play a hand again, as plain JSON. Amounts are cents. */
export interface HandRecord {
  readonly button: number;
  /** Five stacks before the antes, `null` where nobody is dealt in. */
  readonly stacks: readonly (number | null)[];
  /** In decimal. */
  readonly deckRank: string;
  /** Such as `bet 2` and `draw Qd 5d`. */
  readonly actions: readonly string[];
  /** Riemann's seat, when it plays with abits. `held` and `abits` then give each seat's ledger before the hand. */
  readonly riemann?: number;
  readonly held?: readonly number[];
  readonly abits?: readonly number[];
}

/** What a record comes to. With Riemann, the amounts are those after the ledger and before anyone leaves. */
export interface HandResult {
  /** The final cards in deck order. */
  readonly hands: readonly (readonly string[] | null)[];
  /** Antes and uncalled chips included. */
  readonly put: readonly number[];
  readonly flows: Outcome['flows'];
  readonly stacks: Outcome['stacks'];
  readonly held?: readonly number[];
  readonly abits?: readonly number[];
}

/** The record of a hand, which names its deck: keep it secret until the hand is over. */
export function recordOf(hand: Hand): HandRecord {
  const states = historyOf(hand);
  return {
    button: hand.button,
    stacks: dealOf(hand).stacks,
    deckRank: String(rankDeck(hand.deck)),
    actions: hand.moves.map(({ action }, index) => formatAction(action, playerOnTurn(states[index]).cards)),
  };
}

/**
 * Plays a record through and returns the finished hand.
 * @throws {MalformedInputError} unless the deck rank is a decimal number below 51!
 * @throws {RefusedActionError} with the index of an illegal or unknown action
 * @throws {ActionCountError} if there are too few or too many actions
 */
export function replayHand({ button, stacks, deckRank, actions }: HandRecord): Hand {
  let hand = dealHand({ button, stacks, deck: unrankDeck(parseWith(deckRankSchema, deckRank, 'deck rank')) });
  for (const [index, text] of actions.entries()) {
    if (hand.phase === 'over') {
      throw new ActionCountError(`Too many actions: the hand is over after ${index} of the ${actions.length}.`);
    }
    try {
      hand = act(hand, parseAction(text, playerOnTurn(hand).cards));
    } catch (error) {
      throw new RefusedActionError(index, error as RuleError);
    }
  }
  if (hand.phase !== 'over') throw new ActionCountError(`Too few actions: seat ${hand.toAct} is still to act.`);
  return hand;
}

/**
 * Checks the shape of a record from outside, plays it and applies the abit ledger.
 * @example playRecord({ button: 0, stacks: [500, 500, null, null, null], deckRank: '0', actions: ['fold'] }).stacks
 * // [600, 400, null, null, null]
 */
export function playRecord(input: unknown): HandResult {
  const record = parseWith(handRecordSchema, input, 'poker record');
  const hand = replayHand(record);
  const outcome = hand.outcome as Outcome;
  const result = {
    hands: hand.players.map((player) => player && sortCards(player.cards).map(cardName)),
    put: hand.players.map((player) => player?.put ?? 0),
    flows: outcome.flows,
    stacks: outcome.stacks,
  };
  if (record.riemann === undefined) return result;

  const { riemann, held, abits } = record as Required<HandRecord>;
  const purses = outcome.stacks.map((stack, seat) =>
    applyLedger({ stack: stack ?? 0, held: held[seat], abits: abits[seat] }, gainFromRiemann(outcome, seat, riemann)),
  );
  return {
    ...result,
    stacks: outcome.stacks.map((stack, seat) => (stack === null ? null : purses[seat].stack)),
    held: purses.map((purse) => purse.held),
    abits: purses.map((purse) => purse.abits),
  };
}
