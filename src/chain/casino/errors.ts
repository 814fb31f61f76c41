import type { Address } from 'viem';
import { RuleError } from '../../sdk/errors.ts';
import type { PlacedRound } from './round.ts';

/**
 * Several contracts claim a receipt's round, so the caller must say which casino they trust.
 * @example if (error instanceof AmbiguousCasinoError) console.log(error.casinos);
 */
export class AmbiguousCasinoError extends Error {
  override name = 'AmbiguousCasinoError';
  readonly casinos: readonly Address[];

  constructor(sessionId: string, casinos: readonly Address[]) {
    const some = casinos.slice(0, 5).join(', ');
    super(
      `${casinos.length} contracts claim session ${sessionId} of this game: ${some}. Name the casino that you trust.`,
    );
    this.casinos = casinos;
  }
}

/**
 * A round's random word has not come. The stake is still in the casino, and `waitForRound` can be called again.
 * @example if (error instanceof RoundPendingError && error.canCancel) await cancelRound(wallet, error.round);
 */
export class RoundPendingError extends RuleError {
  override name = 'RoundPendingError';
  readonly round: PlacedRound;
  /** The casino's deadline for the word has passed, so `cancelRound` would refund the stake. */
  readonly canCancel: boolean;

  constructor(round: PlacedRound, canCancel: boolean) {
    const advice = canCancel ? 'Its deadline has passed, so it can be cancelled for a refund.' : 'It may still come.';
    super(`The random word of round ${round.sessionId} has not come. ${advice}`);
    this.round = round;
    this.canCancel = canCancel;
  }
}
