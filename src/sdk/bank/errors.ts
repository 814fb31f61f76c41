import { formatJbits } from '../cents.ts';
import { RuleError } from '../errors.ts';

/** A movement would take the balance below zero. */
export class InsufficientJbitsError extends RuleError {
  override name = 'InsufficientJbitsError';

  constructor(has: number, needs: number) {
    super(`That needs ${formatJbits(needs)} jbits, and the bank holds ${formatJbits(has)}.`);
  }
}

/** A receipt's id was used again for another movement. */
export class ReceiptConflictError extends RuleError {
  override name = 'ReceiptConflictError';

  constructor(id: string) {
    super(`Receipt "${id}" already exists on other terms.`);
  }
}

/** A movement names jbits in play that the bank does not have on its books. */
export class UnknownPocketError extends RuleError {
  override name = 'UnknownPocketError';

  constructor(pocket: string) {
    super(`No such jbits are in play under "${pocket}".`);
  }
}

/** An amount or a count is past one of the bank's stated limits. */
export class BankLimitError extends RuleError {
  override name = 'BankLimitError';
}

/** A position cannot be opened or closed, because the index has not reported its latest tick. */
export class StaleIndexError extends RuleError {
  override name = 'StaleIndexError';

  constructor() {
    super('The index has not reported its latest tick yet. Try again in a moment.');
  }
}

/** A position was closed, or wiped out, before the request to close it. */
export class ClosedPositionError extends RuleError {
  override name = 'ClosedPositionError';
}
