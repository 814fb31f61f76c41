/**
 * The base of every error with which the SDK refuses an input or an action. Its message names the cause. A node or a
 * service that fails, or gives no single answer, throws other errors.
 */
export class RuleError extends Error {
  override name = 'RuleError';
}

/** Data from outside does not have the shape that it must have. */
export class MalformedInputError extends RuleError {
  override name = 'MalformedInputError';
}

/** A record holds an action that is illegal or unknown. */
export class RefusedActionError extends RuleError {
  override name = 'RefusedActionError';
  /** The action's index in the record, from 0. */
  readonly refusedAt: number;

  constructor(refusedAt: number, cause: RuleError) {
    super(`Action ${refusedAt} is refused: ${cause.message}`, { cause });
    this.refusedAt = refusedAt;
  }
}

/** A record's actions stop before its hand or round is over, or go on after it. */
export class ActionCountError extends RuleError {
  override name = 'ActionCountError';
}
