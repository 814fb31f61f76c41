import { type Client, isAddressEqual } from 'viem';
import { getChainId } from 'viem/actions';
import { MalformedInputError, RuleError } from '../../sdk/errors.ts';
import { PHASE } from '../../sdk/replay/phase.ts';
import type { Deadline } from '../deadline.ts';
import { TransactionFailedError } from '../transaction.ts';
import { BetPendingError, RoundDroppedError, RoundPendingError } from './errors.ts';
import { readHead, standingOf } from './head.ts';
import { type Sent, waitUntilMined } from './mined.ts';
import type { ListedRound, PlacedRound, SentBet } from './round.ts';
import { foldRound, isUnbroken, readRoundEvents } from './round-events.ts';
import { roundReader } from './round-reader.ts';
import type { Outcome } from './sender.ts';
import { endsFilter, isEnding, isOpening, type SessionEvent, sessionEvents, sessionFilter } from './session.ts';
import { parsePlaced, storable } from './stored-round.ts';

/** The round that a bet's transaction opened, wherever it was mined. */
export function placedBy(bet: SentBet & Partial<PlacedRound>, { fate, cause }: Omit<Outcome, 'sent'>): PlacedRound {
  if (fate === 'pending') throw new BetPendingError(bet, cause);
  if (fate !== 'dropped' && fate.status !== 'success') {
    throw new RoundDroppedError(bet, new TransactionFailedError(fate.transactionHash, 'tokens'));
  }
  const { at, chainId, player } = bet;
  // A contract wallet's transaction may hold the bets of several players.
  const openings = sessionEvents(at.casino, fate === 'dropped' ? [] : fate.logs)
    .filter(isOpening)
    .filter(({ args }) => isAddressEqual(args.game, at.game) && isAddressEqual(args.player, player ?? args.player));
  const opening = openings.find(({ args }) => String(args.sessionId) === bet.sessionId) ?? openings[0];
  if (!opening) throw new RoundDroppedError(bet, cause);
  const { args, transactionHash: transaction, blockNumber } = opening;
  return {
    at,
    chainId,
    player: args.player,
    sessionId: String(args.sessionId),
    transaction,
    block: Number(blockNumber),
  };
}

/** Follows one round through the node's delays and the chain's re-orgs. */
export class RoundFollower {
  readonly #client: Client;
  readonly #deadline: Deadline;
  #round: SentBet | PlacedRound;
  #cause: unknown;

  constructor(client: Client, round: SentBet, deadline: Deadline) {
    this.#client = client;
    this.#round = parsePlaced(round);
    this.#deadline = deadline;
  }

  /**
   * The round once it no longer waits for a word, with the casino's packed record of it. If `asItStands`, a round that
   * does wait is returned too. Whatever the node does, an error carries the way to the round.
   */
  async follow(asItStands = false) {
    try {
      return await this.#follow(asItStands);
    } catch (error) {
      if (error instanceof RuleError && !(error instanceof BetPendingError)) throw error;
      if (!(error instanceof BetPendingError)) this.#cause = error;
      throw this.#pending();
    }
  }

  #pending(): RuleError {
    const round = this.#round;
    return 'sessionId' in round
      ? new RoundPendingError(round, false, this.#cause)
      : new BetPendingError(round, this.#cause);
  }

  async #follow(asItStands: boolean) {
    const [client, deadline] = [this.#client, this.#deadline];
    const { chainId } = this.#round;
    const served = await deadline.outlast(() => getChainId(client));
    if (served !== chainId) {
      throw new MalformedInputError(`The round is on chain ${chainId}, and the node serves chain ${served}.`);
    }
    const reader = roundReader(client, chainId);
    do {
      const seen = await this.#look();
      if (!seen) continue;
      const { events, head, placed } = seen;
      const { session } = foldRound(events);
      const latest = head.blockNumber;
      const isWanted = asItStands || session.phase !== PHASE.waitingRandomness;
      if (!isWanted && latest <= session.deadlineBlock) continue;
      if ((await deadline.outlast(() => standingOf(client, head))) !== 'kept') continue;
      if (!isWanted) throw new RoundPendingError(placed, true);
      const round = await deadline.outlast(() => reader.read(events));
      const withChoice = placed.choice && 'deadline' in round ? storable({ ...round, choice: placed.choice }) : round;
      return { round: withChoice as ListedRound, session: session.bytes, latest };
    } while (await deadline.rest());
    throw this.#pending();
  }

  /** The round's events, or null while the node is behind what is already known. A re-org gets a second reading. */
  async #look() {
    for (;;) {
      const placed = 'sessionId' in this.#round ? this.#round : await this.#locate();
      const seen = await this.#deadline.outlast(() => this.#readEvents(placed));
      const [opening] = seen.events;
      // After a re-org, the round's number may have gone to somebody else's bet.
      const isOwn = isOpening(opening) && opening.transactionHash === placed.transaction;
      if (!isOwn) await this.#locate();
      else if (!isUnbroken(seen.events)) this.#update(placed, { laterBlocks: undefined });
      else if (!showsChoice(seen.events, placed)) await this.#locateChoice(placed);
      else return { ...seen, placed };
      if (this.#round === placed) return null;
    }
  }

  async #readEvents({ at, sessionId, block, laterBlocks = [], choice }: PlacedRound) {
    const head = await readHead(this.#client);
    const chosenIn = choice && !choice.unmined && laterBlocks.length > 0 ? [choice.block] : [];
    // Each reading starts again at the opening, because a node's logs can be behind its block number.
    const blocks = [block, ...laterBlocks, ...chosenIn].sort((one, other) => one - other);
    const search = { blocks, latest: head.blockNumber, patience: this.#deadline.left };
    return { events: await readRoundEvents(this.#client, at.casino, sessionId, search), head };
  }

  /** Leaves the round as it is if nothing would change, which tells `#look` that only waiting will help. */
  #update(placed: PlacedRound, change: Partial<PlacedRound>): void {
    const changed = { ...placed, ...change };
    if (JSON.stringify(changed) !== JSON.stringify(placed)) this.#round = changed;
  }

  async #locate(): Promise<PlacedRound> {
    const bet = this.#round;
    const filter = endsFilter({ ...bet.at, player: bet.player });
    const placed = placedBy(bet, { fate: await waitUntilMined(this.#client, bet, { filter }, this.#deadline) });
    if (!('sessionId' in bet) || bet.sessionId !== placed.sessionId || bet.block !== placed.block) this.#round = placed;
    return placed;
  }

  async #locateChoice(placed: PlacedRound): Promise<void> {
    const filter = sessionFilter(placed.at.casino, BigInt(placed.sessionId));
    const fate = await waitUntilMined(this.#client, placed.choice as Sent, { filter }, this.#deadline);
    if (fate === 'pending') return;
    const isMade = fate !== 'dropped' && fate.status === 'success';
    const choice = isMade ? { transaction: fate.transactionHash, block: Number(fate.blockNumber) } : undefined;
    this.#update(placed, { choice });
  }
}

function showsChoice(events: readonly SessionEvent[], { choice }: PlacedRound): boolean {
  const newest = events[events.length - 1];
  if (!choice || isEnding(newest) || newest.blockNumber > choice.block) return true;
  return events.some(({ transactionHash }) => transactionHash === choice.transaction);
}
