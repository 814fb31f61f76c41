import type { Address, Hash } from 'viem';
import { RuleError } from '../../sdk/errors.ts';
import { describeFailure } from '../read-only-client.ts';
import type { PlacedRound, Round, SentBet } from './round.ts';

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

/** A sentence on the node's failure, if there was one, to end a message with. */
export const because = (cause: unknown) => (cause === undefined ? '' : ` ${describeFailure(cause)}`);

/**
 * A round's random word has not come, or the node could not say. The stake is still in the casino, and `waitForRound`
 * can be called again.
 * @example if (error instanceof RoundPendingError && error.canCancel) await cancelRound(wallet, error.round);
 */
export class RoundPendingError extends RuleError {
  override name = 'RoundPendingError';
  readonly round: PlacedRound;
  /** The casino's deadline for the word has passed, so `cancelRound` would refund the stake. */
  readonly canCancel: boolean;

  constructor(round: PlacedRound, canCancel: boolean, cause?: unknown) {
    const late = `The random word of round ${round.sessionId} has not come. Its deadline has passed, so it can be cancelled for a refund.`;
    const unseen = `The node has not shown the next step of round ${round.sessionId}. Call waitForRound with this error's "round".`;
    super(canCancel ? late : unseen + because(cause), { cause });
    this.round = round;
    this.canCancel = canCancel;
  }
}

/**
 * A bet was sent, and the time ran out before the node showed it on chain. Do not place it again: it may have been taken.
 * @example if (error instanceof BetPendingError) round = await waitForRound(wallet, error.round);
 */
export class BetPendingError extends RuleError {
  override name = 'BetPendingError';
  readonly round: SentBet;

  constructor(round: SentBet, cause?: unknown) {
    const advice = 'so it may have been taken. Call waitForRound with this error\'s "round".';
    super(`The node has not shown the bet that was sent, ${advice}${because(cause)}`, { cause });
    this.round = round;
  }
}

/**
 * A bet is not on the chain, because a re-org took it off or it never arrived. Its stake is in the wallet. Should
 * somebody mine the transaction after all, `listRounds` shows the round.
 * @example if (error instanceof RoundDroppedError) ledger.delete(error.round.transaction);
 */
export class RoundDroppedError extends RuleError {
  override name = 'RoundDroppedError';
  readonly round: SentBet;

  constructor(round: SentBet, cause?: unknown) {
    const bet = round.transaction ? `The bet in transaction ${round.transaction}` : 'The bet';
    super(`${bet} was dropped: it is not on the chain, so its stake is in the wallet.${because(cause)}`, { cause });
    this.round = round;
  }
}

/**
 * A transaction that has no round to show for it, such as a bet's approval, left the pool or never arrived.
 * @example if (error instanceof TransactionDroppedError) placed = await placeBet(wallet, at, order);
 */
export class TransactionDroppedError extends RuleError {
  override name = 'TransactionDroppedError';
  /** It is missing if the wallet signed the transaction itself, and its reply was lost. */
  readonly transaction?: Hash;

  constructor(what: string, transaction?: Hash, cause?: unknown) {
    super(`${what} was dropped before it was mined, so no tokens moved.${because(cause)}`, { cause });
    this.transaction = transaction;
  }
}

/**
 * A choice at a break is not on the chain, because a re-org took it off or it never arrived. The round goes on.
 * @example if (error instanceof ChoiceDroppedError) round = error.round;
 */
export class ChoiceDroppedError extends RuleError {
  override name = 'ChoiceDroppedError';
  /** The round as it now stands. */
  readonly round: Round;

  constructor(round: Round, cause?: unknown) {
    super(`The choice was dropped, and round ${round.sessionId} still waits for one.${because(cause)}`, { cause });
    this.round = round;
  }
}
