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

/** The bytes are not `abi.encode(uint8, uint8)`. */
export class MalformedGameDataError extends RuleError {
  override name = 'MalformedGameDataError';
}

/** The bytes are not a state that the facet could have settled. */
export class MalformedGameStateError extends RuleError {
  override name = 'MalformedGameStateError';
}
