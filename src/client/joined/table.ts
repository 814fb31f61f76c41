import type { ReadableAtom } from 'nanostores';
import type { ChatLine, HostCommand, SeatCommandType } from '../../protocol/room-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import type { TableView } from '../../sdk/table/view.ts';
import type { Report } from '../../sdk/verify/report.ts';
import { type ConnectionState, DisconnectedError, type RoomRequest, type TableConnection } from '../connection.ts';
import { hostWhenSeated } from '../owner.ts';

/** What the sessions of both kinds of table know. */
interface SessionState<View> extends ConnectionState<View> {
  readonly busy: boolean;
  readonly refusal?: string;
}

interface Session<View> {
  readonly state: ReadableAtom<SessionState<View>>;
  readonly connection: Pick<TableConnection, 'perform' | 'fetchLog'> & {
    readonly state: ReadableAtom<ConnectionState>;
  };
  stop(): void;
}

const DISCONNECTED = 'This program has disconnected from the table.';

/**
 * A connection to a table, which starts as a watcher's. It reconnects by itself and keeps its seat. Amounts are cents.
 * A method that the table refuses rejects with a `RuleError` that says why.
 * @example
 * await table.sit('Ada', 2000);
 * for await (const { play } of table.turns()) await table.move(riemannAction(play.hand));
 * console.log(await table.cashOut());
 */
export abstract class JoinedTable<View, Move, Turn extends View = View> {
  readonly #session: Session<View>;
  readonly #owner?: Hex;
  readonly #stopHosting?: () => void;
  /** Each waiting promise's test, so that disconnecting can end them all. */
  readonly #waiting = new Set<() => void>();
  #disconnected = false;
  /** Commands go one at a time, so that a refusal belongs to the one that was sent last. */
  #lastCommand: Promise<unknown> = Promise.resolve();

  protected constructor(session: Session<View>, owner?: Hex) {
    this.#session = session;
    this.#owner = owner;
    this.#stopHosting = owner && hostWhenSeated(session.connection, owner);
  }

  /** All that this seat or watcher may see now. */
  get view(): TableView<View> {
    return this.#state.view as TableView<View>;
  }

  /** The latest lines of the chat, oldest first. */
  get chat(): readonly ChatLine[] {
    return this.#state.chat;
  }

  /** False while the connection is being made again, and once it has ended. */
  get connected(): boolean {
    return this.#state.connection === 'live';
  }

  /** This program's own checks of the finished hands (in Blackjack, shoes), oldest first. */
  abstract get reports(): readonly Report[];

  /** Calls `listener` after every change. Returns a way to stop. */
  subscribe(listener: () => void): () => void {
    return this.#session.state.listen(() => listener());
  }

  /** Buys in for 100 to 10,000 cents. If `storage` holds a seat at this table, that is taken back instead. */
  abstract sit(name: string, cents: number): Promise<void>;

  /** Adds to the stack. A play table takes it only between hands. */
  abstract topUp(cents: number): Promise<void>;

  /**
   * Yields the view whenever the table waits for this seat's move. It ends when the seat has ended or has too little
   * left to play, and throws if one of `reports` fails.
   */
  async *turns(): AsyncGenerator<TableView<Turn>, void> {
    let answered: TableView<View> | undefined;
    for (;;) {
      await this.#lastCommand;
      const isNewTurn = () => this.view !== answered && this.awaitsMove();
      await this.until(() => this.#failedCheck() || (this.connected && (this.#isOut() || isNewTurn())));
      const failed = this.#failedCheck();
      if (failed) throw new RuleError(`The table failed a check. ${failed.name}: ${failed.detail}`);
      if (this.#isOut()) return;
      if (!isNewTurn()) continue;
      answered = this.view;
      yield answered as TableView<Turn>;
    }
  }

  /** Answers the current view. In poker a move is an `Action` or its text, or `add-riemann` or `remove-riemann`. */
  move(move: Move): Promise<void> {
    const { at } = this.view;
    return this.#send((again) => {
      if (this.view.at === at) this.sendMove(move);
      // A move whose answer was lost with the connection may be what moved the table on.
      else if (!again) throw new RuleError('The table has moved on since you chose that.');
    });
  }

  /** Keeps the seat, but is not dealt in. Five minutes of it count as leaving. */
  sitOut(): Promise<void> {
    return this.#command('sit-out');
  }

  /** Asks to be dealt in again, after sitting out or running out of time. */
  sitIn(): Promise<void> {
    return this.#command('sit-in');
  }

  /** Leaves when the running hand is over. Go on answering `turns` until it ends. */
  leaveAfterHand(): Promise<void> {
    return this.#command('leave-after');
  }

  /** Leaves if the seat is still there, giving up any running hand, and resolves with the cents that were paid. */
  async cashOut(): Promise<number> {
    if (!this.view.you && !this.#state.paid && !this.isOwed())
      throw new RuleError('This program has had no seat here.');
    await this.#command('leave');
    await this.until(() => this.#state.paid && !this.isOwed());
    return this.#state.paid?.amount as number;
  }

  /** Writes a line in the chat. Only a seated player can. */
  say(text: string): Promise<void> {
    return this.#session.connection.perform({ type: 'chat', text });
  }

  /**
   * Does what only the table's owner or host can.
   * @example await table.manage({ type: 'remove', sitting: table.view.seats[2].sitting })
   */
  manage(command: RoomRequest<Exclude<HostCommand, { type: 'host' }>>): Promise<void> {
    return this.#session.connection.perform({ owner: this.#owner, ...command });
  }

  /** The table's whole log, which `verifyDocument` takes. */
  log(): Promise<unknown> {
    return this.#session.connection.fetchLog();
  }

  /** Closes the connection, so that a Node program can exit. A seat that is left behind is cashed out in five minutes. */
  disconnect(): void {
    this.#disconnected = true;
    this.#stopHosting?.();
    this.#session.stop();
    for (const test of this.#waiting) test();
  }

  protected abstract sendMove(move: Move): void;
  protected abstract sendCommand(type: SeatCommandType): void;
  /** Whether the table waits for a move from this seat, which exists. */
  protected abstract awaitsMove(): boolean;
  /** Whether this seat, which exists, has what it takes to be dealt in. */
  protected abstract canAffordRound(): boolean;
  /** Whether a sitting's jbits have yet to come back. */
  protected abstract isOwed(): boolean;

  /** Resolves once `condition` holds. Rejects if it does not when the connection ends for good. */
  protected until(condition: () => unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const test = () => {
        const met = condition();
        if (!met && !this.#disconnected && this.#state.connection !== 'ended') return;
        this.#waiting.delete(test);
        stop();
        if (met) resolve();
        else reject(new RuleError((!this.#disconnected && this.#state.error?.message) || DISCONNECTED));
      };
      const stop = this.#session.state.listen(test);
      this.#waiting.add(test);
      test();
    });
  }

  get #state(): SessionState<View> {
    return this.#session.state.get();
  }

  #failedCheck() {
    return this.reports.flatMap(({ checks }) => checks).find(({ ok }) => !ok);
  }

  #isOut(): boolean {
    const { you, seats } = this.view;
    return !you || (!seats[you.seat]?.inRound && !this.canAffordRound());
  }

  #command(type: SeatCommandType): Promise<void> {
    const leaves = type === 'leave' || type === 'leave-after';
    const isDone = () => leaves && !this.view.you;
    return this.#send(() => isDone() || this.sendCommand(type), isDone);
  }

  /** Has `start` send a command, again if the connection is lost first. A refusal counts unless `isDone` by then. */
  #send(start: (again: boolean) => unknown, isDone = () => false): Promise<void> {
    const attempt = async (again: boolean): Promise<void> => {
      await this.until(() => this.connected && !this.#state.busy);
      start(again);
      if (!this.#state.busy) return;
      await this.until(() => !this.#state.busy);
      const { refusal } = this.#state;
      if (refusal === new DisconnectedError().message) return attempt(true);
      if (refusal && !isDone()) throw new RuleError(refusal);
    };
    const sent = this.#lastCommand.then(() => attempt(false));
    this.#lastCommand = sent.catch(() => {});
    return sent;
  }
}

/** Waits for a session's first view. If none can come, it stops the session and rejects with the reason. */
export async function firstView<View>(
  session: Session<View>,
  { problemWith = (_: TableView<View>): string | false => false, unreadable = (reason: string) => reason },
) {
  let stop = () => {};
  const problem = await new Promise<string | false>((resolve) => {
    stop = session.state.subscribe(({ view, connection, error, otherGame, badMessage }) => {
      if (view) resolve(problemWith(view));
      else if (otherGame) resolve(`This is a ${otherGame} table. Join it with joinTable and game: '${otherGame}'.`);
      else if (error) resolve(error.message);
      else if (badMessage) resolve(unreadable(badMessage));
      else if (connection !== 'connecting') resolve(new DisconnectedError().message);
    });
  });
  stop();
  if (!problem) return;
  session.stop();
  throw new RuleError(problem);
}
