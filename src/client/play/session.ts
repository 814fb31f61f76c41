import { atom, computed, type ReadableAtom } from 'nanostores';
import type { ClientMessage, Command } from '../../protocol/messages.ts';
import type { SeatCommandType } from '../../protocol/room-messages.ts';
import type { GameSchemas, ServerMessage } from '../../protocol/server-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { contributionFor } from '../../sdk/table/deal.ts';
import type { CashOut } from '../../sdk/table/state.ts';
import { type ConnectionState, type TableAddress, TableConnection } from '../connection.ts';
import { type ConnectionDeps, randomId } from '../deps.ts';
import { update } from '../state.ts';
import { ClaimSync } from './claim-sync.ts';
import { type Bank, buyIn, type Claim, type Claims, type ClaimsChange, claimsIn, claimsSlot, topUp } from './claims.ts';
import { type ObservedRound, observeRound } from './observed-round.ts';

export interface PlayDeps extends ConnectionDeps {
  readonly bank: Bank;
}

interface SeatState<View> {
  /** What this client saw of each round, by the round's number. */
  readonly observed: ReadonlyMap<number, ObservedRound<View>>;
  /** The secrets behind this client's random bytes, by sitting, for `contributionFor`. */
  readonly secrets: ReadonlyMap<number, Hex>;
  readonly claim?: Claim;
  /** How the sitting ended, once that is in the bank. */
  readonly cashOut?: CashOut;
  /** Why the last thing asked was refused. */
  readonly refusal?: string;
  /** A command has not been answered yet. */
  readonly busy: boolean;
}

/** All that a client knows of a play table. */
export type PlayState<View = unknown, Entry = unknown> = ConnectionState<View, Entry> & SeatState<View>;

/** A visit to a play table. It keeps the seat across reloads and lost connections, and settles with the bank. */
export class PlaySession<View = unknown, Entry = unknown> {
  readonly state: ReadableAtom<PlayState<View, Entry>>;
  readonly connection: TableConnection<View, Entry>;
  readonly game: string;
  readonly #deps: PlayDeps;
  readonly #plays: boolean;
  readonly #claims: ClaimSync;
  readonly #unsubscribe: () => void;
  readonly #unanswered = new Map<string, Command>();
  readonly #observed = new Map<number, ObservedRound<View>>();
  readonly #secrets = new Map<number, Hex>();
  readonly #seat = atom<SeatState<View>>({ observed: this.#observed, secrets: this.#secrets, busy: false });
  /** While a socket is open: the token given on it (`null` to watch), and the keys of the messages sent on it. */
  #onSocket?: { token?: Hex | null; readonly sent: Set<string> };

  /** A session that `plays` offers random bytes for each deal. One that does not only settles its claim, and its seat stays absent. */
  constructor(address: TableAddress, schemas: GameSchemas<View, Entry>, deps: PlayDeps, { plays = true } = {}) {
    this.game = schemas.game;
    this.#deps = deps;
    this.#plays = plays;
    this.#claims = new ClaimSync(deps.bank, address.table);
    this.connection = new TableConnection(address, schemas, deps, {
      followsLog: plays,
      opened: () => {
        this.#onSocket = { sent: new Set() };
        this.#sync();
      },
      received: (message) => this.#receive(message),
      closed: () => {
        this.#onSocket = undefined;
      },
    });
    this.state = computed([this.connection.state, this.#seat], (connection, seat) => ({ ...connection, ...seat }));
    this.connection.open();
    this.#unsubscribe = deps.bank.subscribe(() => this.#sync());
    void deps.bank.watch(claimsSlot);
  }

  /** Debits the bank. The buy-in then goes to the table from whichever session next finds the claim. */
  sit(name: string, amount: number): Promise<void> {
    const { randomWord } = this.#deps;
    const { service, table } = this.connection.address;
    const keys = { id: randomId(this.#deps), token: randomWord(), secret: randomWord() };
    return this.#debit((claims) => buyIn(claims, { service, game: this.game, table, ...keys, name, amount }));
  }

  /** Debits the bank at once. The chips arrive between rounds. */
  topUp(amount: number): Promise<void> {
    return this.#debit((claims) => topUp(claims, this.connection.address.table, randomId(this.#deps), amount));
  }

  /** Answers the latest view. A second move before the first is answered is dropped. */
  move(move: unknown): void {
    const { view } = this.connection.state.get();
    if (view && !this.#seat.get().busy) this.#enqueue({ type: 'move', id: randomId(this.#deps), at: view.at, move });
  }

  command(type: SeatCommandType): void {
    this.#enqueue({ type, id: randomId(this.#deps) });
  }

  stop(): void {
    this.#unsubscribe();
    this.connection.close();
  }

  async #debit(decide: (claims: Claims) => ClaimsChange): Promise<void> {
    update(this.#seat, { refusal: undefined });
    await this.#deps.bank.transact(claimsSlot, decide);
  }

  /** A command is sent again on each new socket until the table has answered it. */
  #enqueue(command: Command): void {
    this.#unanswered.set(command.id, command);
    update(this.#seat, { refusal: undefined });
    this.#sync();
  }

  #receive(message: ServerMessage<View>): void {
    const { replies } = this.#claims;
    switch (message.type) {
      case 'view':
        observeRound(this.#observed, message.view);
        break;
      case 'answer':
        replies.answers.set(message.id, message.ok);
        this.#unanswered.delete(message.id);
        if (!message.ok) update(this.#seat, { refusal: message.message });
        break;
      case 'cash-out':
        replies.cashOut = message.cashOut;
        break;
      case 'error':
        replies.gone = message.code === 'no-table';
        if (message.id && this.#unanswered.delete(message.id)) update(this.#seat, { refusal: message.message });
    }
    this.#sync();
  }

  /** Runs after anything changes, here or in another tab, and stores and sends whatever is outstanding. */
  #sync(): void {
    if (!claimsIn(this.#deps.bank)) return;
    const { claim, replies } = this.#claims;
    const credited = claim === undefined || claim.status === 'paid';
    update(this.#seat, {
      claim,
      cashOut: credited ? replies.cashOut : undefined,
      busy: this.#unanswered.size > 0,
    });
    const report = (error: Error) => update(this.#seat, { refusal: error.message });
    this.#claims.storeReplies().catch(report);
    const { view, connection } = this.connection.state.get();
    if (!this.#identify(claim) || connection !== 'live' || !view) return;

    this.#claims.revalue(view).catch(report);
    for (const [key, message] of [...this.#claims.pendingMessages(view), ...this.#unanswered]) {
      this.#sendOnce(key, message);
    }
    const seat = view.you && view.seats[view.you.seat];
    if (!claim || !seat || !this.#plays) return;
    this.#secrets.set(seat.sitting, claim.secret);
    const saltHash = view.nextSaltHash;
    if (saltHash && !seat.contributed && !seat.sittingOut) {
      this.#sendOnce(saltHash, { type: 'contribute', saltHash, bytes: contributionFor(claim.secret, saltHash) });
    }
  }

  /** Tells the table whose socket this is. Returns true if the table had been told already. */
  #identify(claim: Claim | undefined): boolean {
    const socket = this.#onSocket;
    if (!socket) return false;
    if (socket.token !== undefined && (!claim || socket.token === claim.token)) return true;
    if (socket.token) {
      // A socket serves one sitting, so a new buy-in needs a new socket.
      this.connection.open();
      return false;
    }
    socket.token = claim?.token ?? null;
    if (claim) this.#claims.replies.cashOut = undefined;
    const visit = !this.#plays || undefined;
    if (claim?.status === 'buying') {
      const { id, token, name, amount } = claim;
      this.connection.send({ type: 'sit', id, token, name, amount, visit });
    } else this.connection.send({ type: 'hello', token: claim?.token, visit });
    return false;
  }

  #sendOnce(key: string, message: ClientMessage): void {
    if (!this.#onSocket || this.#onSocket.sent.has(key)) return;
    this.#onSocket.sent.add(key);
    this.connection.send(message);
  }
}
