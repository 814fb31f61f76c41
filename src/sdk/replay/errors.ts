import { RuleError } from '../errors.ts';

/** The name is not one of the five boards. */
export class UnknownBoardError extends RuleError {
  override name = 'UnknownBoardError';
}

/** The ticket does not exist, or is not sold on that board. */
export class UnlistedTicketError extends RuleError {
  override name = 'UnlistedTicketError';
}

/** The wager is negative, or its payout would not fit uint128. */
export class WagerOutOfRangeError extends RuleError {
  override name = 'WagerOutOfRangeError';
}

/** The PATH ID or mask names no path of that board. */
export class UnknownPathError extends RuleError {
  override name = 'UnknownPathError';
}

/** The bytes do not have the length or the types of a `gameData`. */
export class MalformedGameDataError extends RuleError {
  override name = 'MalformedGameDataError';
}

/** The bytes are not a state that the facet could have stored. */
export class MalformedGameStateError extends RuleError {
  override name = 'MalformedGameStateError';
}

/** A custom ticket wins on under 1% or over 95% of its board's paths. */
export class TicketNotSoldError extends UnlistedTicketError {
  override name = 'TicketNotSoldError';
  /** The ticket wins on `count` of `paths`. */
  readonly count: number;
  readonly paths: number;

  constructor(message: string, count: number, paths: number) {
    super(message);
    this.count = count;
    this.paths = paths;
  }
}

/** A ticket names a score or a lead that its board does not have between the first point and the last. */
export class ScoreOffBoardError extends RuleError {
  override name = 'ScoreOffBoardError';
}

/** A stretch must end at a point that has not been played, and at 13 at the latest. */
export class UntilOutOfRangeError extends RuleError {
  override name = 'UntilOutOfRangeError';
}

/** The action or the bytes say neither to play on nor to cash out. */
export class MalformedActionError extends RuleError {
  override name = 'MalformedActionError';
}

/** A live round was given an action away from a break, or a word that it had not asked for. */
export class WrongPhaseError extends RuleError {
  override name = 'WrongPhaseError';
}
