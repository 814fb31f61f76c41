import { assertType } from '../../sdk/assert-type.ts';
import { POINTS } from '../../sdk/replay/board.ts';
import { WagerOutOfRangeError, WrongPhaseError } from '../../sdk/replay/errors.ts';
import { act, type LiveAction, untilOf } from '../../sdk/replay/live.ts';
import { encodeActionData } from '../../sdk/replay/live-codec.ts';
import { type AnyBet, payoutOf } from '../../sdk/replay/paytable.ts';
import { gameDataOf } from '../../sdk/replay/stake.ts';
import { encodeWords } from '../../sdk/replay/words.ts';
import { parseWith } from '../../sdk/schema.ts';
import type { Deadline } from '../deadline.ts';
import { type Signer, TransactionFailedError } from '../transaction.ts';
import { ChoiceDroppedError, RoundPendingError } from './errors.ts';
import { placedBy, RoundFollower } from './follower.ts';
import { throwRefusal } from './refusal.ts';
import type { CasinoGame, FinishedRound, PlacedRound, Round, RoundAtBreak, SentBet } from './round.ts';
import { facetVersionOf } from './round-reader.ts';
import { casinoGameSchema, parsePlaced, parseRound } from './stored-round.ts';
import { type CasinoCall, transact } from './transact.ts';
import { deadlineOf, type WaitOptions } from './wait.ts';

export interface BetOrder {
  /** A menu ticket, or a drawn ticket or a ladder from `replay-casino/replay`. */
  readonly bet: AnyBet;
  /** In the token's base units. */
  readonly wager: bigint;
  /** Plays the round live. It breaks at this point or the first later one at which the ticket is in profit, if any. */
  readonly until?: number;
}

/**
 * Approves the wager if the casino's allowance is too low, places the bet, and resolves when it has been mined. Several
 * calls may run at once. A bet is never placed twice, and any error but the last three means that it was not sent.
 * @throws {RuleError} for a ticket that is not sold, or a wager or `until` out of range
 * @throws {CasinoRefusedError}
 * @throws {TransactionDroppedError} if its approval never reached the chain
 * @throws {TransactionFailedError} if the casino refused the bet only when it was mined
 * @throws {RoundDroppedError} if the bet never reached the chain
 * @throws {BetPendingError} if the node has not shown the bet by the `timeout`
 * @example await placeBet(wallet, at, { bet: { board: '8-5', ticket: 'two-down' }, wager: parseEther('20'), until: 4 })
 */
export async function placeBet(
  wallet: Signer,
  where: CasinoGame,
  { bet, wager, until = POINTS }: BetOrder,
  options?: WaitOptions,
): Promise<PlacedRound> {
  const at = parseWith(casinoGameSchema, where, 'casino');
  if (payoutOf(bet, wager) === 0n) throw new WagerOutOfRangeError('A wager must be at least one base unit.');
  const call = { name: 'openSession', gameData: gameDataOf(bet, until), draws: wager } as const;
  const outcome = await send(wallet, at, call, deadlineOf(wallet, options));
  return placedBy({ at, chainId: outcome.chainId, player: wallet.account.address, ...outcome.sent }, outcome);
}

async function send(wallet: Signer, at: CasinoGame, call: CasinoCall, deadline: Deadline) {
  const outcome = await transact(wallet, wallet.account, at, call, deadline).catch(throwRefusal);
  const { fate } = outcome;
  if (typeof fate === 'string' || fate.status === 'success') return outcome;
  throw new TransactionFailedError(fate.transactionHash, 'tokens');
}

/** Sends a call that moves the round on, and waits for the next break or the ending. */
async function moveOn(wallet: Signer, round: PlacedRound, call: CasinoCall & { session: string }, deadline: Deadline) {
  const { sent, fate, cause } = await send(wallet, round.at, call, deadline);
  const placed = parsePlaced(round) as PlacedRound;
  if (fate === 'pending') {
    // If the node was behind, the break itself would be later than the choice, and would pass for its result.
    const block = Math.max(sent.block, ...(placed.laterBlocks ?? []));
    throw new RoundPendingError({ ...placed, choice: { ...sent, block } }, false, cause);
  }
  const choice =
    fate === 'dropped' ? placed.choice : { transaction: fate.transactionHash, block: Number(fate.blockNumber) };
  const next = (await new RoundFollower(wallet, { ...placed, choice } as PlacedRound, deadline).follow())
    .round as Round;
  // The follower forgets a choice that a re-org has undone.
  const isUndone = next.status === 'break' && (next.session === call.session || !next.choice);
  if (isUndone) throw new ChoiceDroppedError(next, cause);
  return next;
}

async function answerBreak(wallet: Signer, given: RoundAtBreak, action: LiveAction, options?: WaitOptions) {
  assertType(given, 'object', 'A round');
  const round = 'format' in given ? parseRound(given) : given;
  if (!round.status) throw new WrongPhaseError('This bet has only been placed. Call waitForRound to reach its break.');
  if (round.status !== 'break') throw new WrongPhaseError(`Round ${round.sessionId} is not at a break.`);
  // The rules refuse a bad action here, before it costs any gas.
  act(round.state, action);
  const { played } = round.state;
  // A round that was opened on the second facet can still be finished there, where an action does not name its break.
  const actionData =
    facetVersionOf(round) === 2 ? encodeWords(untilOf(action, played)) : encodeActionData(action, played);
  const call = { name: 'submitAction', session: round.session, actionData, draws: 0n } as const;
  return moveOn(wallet, round, call, deadlineOf(wallet, options));
}

/**
 * Plays on from a break, and waits for the next one or the ending. `until` is the earliest point for the next break, and
 * 13 plays to the end.
 * @throws {CasinoRefusedError} if this break has already been answered
 * @throws {ChoiceDroppedError} and whatever `waitForRound` throws
 * @example while (round.status === 'break') round = await playOn(wallet, round, round.state.played + 1);
 */
export function playOn(wallet: Signer, round: RoundAtBreak, until: number, options?: WaitOptions): Promise<Round> {
  return answerBreak(wallet, round, { kind: 'play', until }, options);
}

/**
 * Ends a round at a break for what its ticket is worth, which is `round.state.value`.
 * @throws {CasinoRefusedError} if this break has already been answered
 * @throws {ChoiceDroppedError} and whatever `waitForRound` throws
 * @example if (round.status === 'break' && round.state.value > 2n * wager) round = await cashOut(wallet, round);
 */
export async function cashOut(wallet: Signer, round: RoundAtBreak, options?: WaitOptions): Promise<FinishedRound> {
  const next = await answerBreak(wallet, round, { kind: 'cash-out' }, options);
  if (next.status === 'break' || next.status === 'refunded') throw new ChoiceDroppedError(next);
  return next;
}

/**
 * Ends a round that is past its deadline. A word that never came refunds the stake, and a break that was left too long
 * is forfeited at 90% of its value. Any other round that no longer waits for a word is returned as it stands.
 * @throws {CasinoRefusedError} if the round waits for a word that is not yet overdue
 * @example if (error instanceof RoundPendingError && error.canCancel) await cancelRound(wallet, error.round);
 */
export async function cancelRound(wallet: Signer, placed: SentBet, options?: WaitOptions): Promise<Round> {
  const deadline = deadlineOf(wallet, options);
  const { round, session, latest } = await new RoundFollower(wallet, placed, deadline).follow(true);
  if (round.status === 'pending') return moveOn(wallet, round, { name: 'cancelStuckRandomness', session }, deadline);
  // The next block is the first that can hold the player's choice.
  if (round.status !== 'break' || latest < round.deadline) return round;
  return moveOn(wallet, round, { name: 'forfeitExpiredSession', session }, deadline);
}
