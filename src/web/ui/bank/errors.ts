/** The stored bank, or a game saved with it, cannot be read. It is left exactly as it is. */
export class UnreadableBankError extends Error {
  override name = 'UnreadableBankError';
}

/** The browser would not store a transaction, so none of it happened. */
export class StorageError extends Error {
  override name = 'StorageError';

  constructor(cause: DOMException) {
    super(
      cause.name === 'QuotaExceededError'
        ? 'This browser’s storage is full, so that was not saved and no jbits moved. Free some space, then try again.'
        : `This browser could not save that, so no jbits moved (${cause.name}). Try again, or reload the page.`,
      { cause },
    );
  }
}

/** Ignores the failures that `Shell` already shows to the player, and throws any other again. */
export function ignoreIfShown(error: unknown): void {
  if (!(error instanceof UnreadableBankError || error instanceof StorageError)) throw error;
}
