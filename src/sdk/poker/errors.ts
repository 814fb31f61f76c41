import { RuleError } from '../errors.ts';

/** The cards given to the evaluator are not five different cards of Deck 51. */
export class NotFiveCardsError extends RuleError {
  override name = 'NotFiveCardsError';
}

/** These seats, stacks and button cannot start a hand. */
export class InvalidDealError extends RuleError {
  override name = 'InvalidDealError';
}

/** The rules do not allow this action now. */
export class IllegalActionError extends RuleError {
  override name = 'IllegalActionError';
}

/** A text names no action. */
export class UnknownActionError extends RuleError {
  override name = 'UnknownActionError';
}

/** The seat does not exist, is taken when it must be free, or holds no human when it must. */
export class SeatError extends RuleError {
  override name = 'SeatError';
}

/** A buy-in or top-up is outside the table's limits. */
export class BuyInError extends RuleError {
  override name = 'BuyInError';
}

/** The table is closed, or the step needs a hand in play when there is none, or the other way round. */
export class TablePhaseError extends RuleError {
  override name = 'TablePhaseError';
}

/** Riemann cannot join or be removed as asked. */
export class RiemannSeatError extends RuleError {
  override name = 'RiemannSeatError';
}

/** A log names a version of Riemann's rules that this release does not have. */
export class UnknownRulesError extends RuleError {
  override name = 'UnknownRulesError';
}

/** The hand must be over first. */
export class UnfinishedHandError extends RuleError {
  override name = 'UnfinishedHandError';
}
