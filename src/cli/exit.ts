/** A record was refused or a check failed. */
export const EXIT_REFUSED = 1;
/** The call was wrong or a file could not be read or written. */
export const EXIT_USAGE = 2;

/** Ends the program with its message and `EXIT_USAGE`. */
export class UsageError extends Error {
  override name = 'UsageError';
}
