import { RuleError } from '../errors.ts';
import type { RefusalCode } from './protocol.ts';

/** The table itself, rather than its game, refuses a command. */
export class TableRefusalError extends RuleError {
  override name = 'TableRefusalError';
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}
