import { type ClientMessage, type Command, type ServerMessage, serviceUrls } from '../../protocol/messages.ts';
import { parseServerMessage } from '../../protocol/server-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { contributionFor } from '../../sdk/table/deal.ts';
import type { BankStore, Change } from '../../web/ui/bank/store.ts';
import { randomId, randomWord } from '../../web/ui/table/browser-deps.ts';
import type { TableState } from '../connection.ts';
import { Store } from '../deps.ts';
import { fetchLog } from '../http.ts';
import { LogTail } from '../log-tail.ts';
import { openSocket, type TableSocket } from '../socket.ts';
import { ClaimKeeper } from './claim-sync.ts';
import { buyIn, type Claim, type Claims, claimsSlot, topUp } from './claims.ts';
import { noteSighting, type Sighting } from './observed-round.ts';

export interface Address {
  readonly service: string;
  readonly game: string;
  readonly table: string;
}

/** One page's line to one table. It keeps the seat across reloads and lost connections, and settles with the bank. */
export class TableSession<View = unknown, Entry = unknown> extends Store<TableState<View, Entry>> {
  readonly address: Address;
  readonly #bank: BankStore;
  readonly #plays: boolean;
  readonly #keeper: ClaimKeeper;
  readonly #log: LogTail<Entry>;
  readonly #socket: TableSocket<ClientMessage>;
  readonly #unsubscribe: () => void;
  readonly #unanswered = new Map<string, Command>();
  readonly #sightings: Map<number, Sighting<View>>;
  readonly #secrets: Map<number, Hex>;
  /** The open connection: the token that it gave (`null` to watch), and what has been sent on it. */
  #line?: { token?: Hex | null; readonly sent: Set<string> };

  /** A session that `plays` offers bytes for each deal. One that does not only settles its claim. */
  constructor(address: Address, bank: BankStore, { plays = true } = {}) {
    const memory = { sightings: new Map<number, Sighting<View>>(), secrets: new Map<number, Hex>() };
    super({ link: 'connecting', skew: 0, entries: [], hasEarlier: false, busy: false, ...memory });
    this.#sightings = memory.sightings;
    this.#secrets = memory.secrets;
    this.address = address;
    this.#bank = bank;
    this.#plays = plays;
    this.#keeper = new ClaimKeeper(bank, address.table);
    this.#log = new LogTail(
      async (skip) => (await this.fetchLog(skip)).entries,
      (entries, hasEarlier) => this.publish({ entries, hasEarlier }),
    );
    this.#socket = openSocket(serviceUrls(address.service).socket(address.table), {
      opened: () => {
        this.#line = { sent: new Set() };
        this.#sync();
      },
      received: (text) => this.#receive(parseServerMessage(text)),
      closed: (final) => {
        this.#line = undefined;
        this.publish({ link: final ? 'ended' : 'lost' });
      },
    });
    this.#unsubscribe = bank.subscribe(() => this.#sync());
    void bank.watch(claimsSlot);
  }

  /** Debits the bank. The buy-in then goes to the table from whichever page next holds the claim. */
  sit(name: string, amount: number): Promise<void> {
    const terms = { ...this.address, id: randomId(), token: randomWord(), secret: randomWord(), name, amount };
    return this.#debit((claims) => buyIn(claims, terms));
  }

  /** Debits the bank now; the chips arrive between rounds. */
  topUp(amount: number): Promise<void> {
    return this.#debit((claims) => topUp(claims, this.address.table, randomId(), amount));
  }

  /** Answers the view that is on show. A second move before the first is answered is dropped. */
  move(move: unknown): void {
    const { view, busy } = this.snapshot();
    if (view && !busy) this.#ask({ type: 'move', id: randomId(), at: view.at, move });
  }

  command(type: 'sit-out' | 'sit-in' | 'leave' | 'close'): void {
    this.#ask({ type, id: randomId() });
  }

  readonly loadEarlier = (): Promise<void> => this.#log.loadEarlier();

  fetchLog(skip = 0) {
    return fetchLog<Entry>(this.address.service, this.address.table, skip);
  }

  stop(): void {
    this.#unsubscribe();
    this.#socket.close();
  }

  async #debit(decide: (claims: Claims) => Change<Claims>): Promise<void> {
    this.publish({ refusal: undefined });
    await this.#bank.transact(claimsSlot, decide);
  }

  #ask(command: Command): void {
    this.#unanswered.set(command.id, command);
    this.publish({ refusal: undefined });
    this.#sync();
  }

  #receive(message: ServerMessage<View, Entry>): void {
    const { news } = this.#keeper;
    switch (message.type) {
      case 'view':
        noteSighting(this.#sightings, message.view);
        this.publish({ link: 'live', error: undefined, view: message.view, skew: Date.now() - message.now });
        if (this.#plays) void this.#log.catchUp(message.view.logged);
        break;
      case 'entry':
        this.#log.add(message.index, [message.entry]);
        break;
      case 'answer':
        news.answers.set(message.id, message.ok);
        this.#unanswered.delete(message.id);
        if (!message.ok) this.publish({ refusal: message.message });
        break;
      case 'cash-out':
        news.cashOut = message.cashOut;
        break;
      case 'error':
        news.gone = message.code === 'no-table';
        if (message.id && this.#unanswered.delete(message.id)) this.publish({ refusal: message.message });
        else this.publish({ error: message });
    }
    this.#sync();
  }

  /** Runs after anything changes, here or in another tab, and does whatever is still owed. */
  #sync(): void {
    const { claims, claim, news } = this.#keeper;
    if (!claims) return;
    const credited = claim === undefined || claim.status === 'paid';
    this.publish({ claim, cashOut: credited ? news.cashOut : undefined, busy: this.#unanswered.size > 0 });
    const report = (error: Error) => this.publish({ refusal: error.message });
    this.#keeper.book().catch(report);
    const { view, link } = this.snapshot();
    if (!this.#greet(claim) || link !== 'live' || !view) return;

    this.#keeper.revalue(view).catch(report);
    for (const [key, message] of [...this.#keeper.due(view), ...this.#unanswered]) this.#sendOnce(key, message);
    const seat = view.you && view.seats[view.you.seat];
    if (!claim || !seat || !this.#plays) return;
    this.#secrets.set(seat.sitting, claim.secret);
    const saltHash = view.nextSaltHash;
    if (saltHash && !seat.contributed && !seat.sittingOut) {
      this.#sendOnce(saltHash, { type: 'contribute', saltHash, bytes: contributionFor(claim.secret, saltHash) });
    }
  }

  /** Says who is on the line. True when that had been said already. */
  #greet(claim: Claim | undefined): boolean {
    const line = this.#line;
    if (!line) return false;
    if (line.token !== undefined && (!claim || line.token === claim.token)) return true;
    if (line.token) {
      // A socket speaks for one sitting.
      this.#socket.reconnect();
      return false;
    }
    line.token = claim?.token ?? null;
    if (claim) this.#keeper.news.cashOut = undefined;
    if (claim?.status !== 'buying') this.#socket.send({ type: 'hello', token: claim?.token });
    else this.#socket.send({ type: 'sit', id: claim.id, token: claim.token, name: claim.name, amount: claim.amount });
    return false;
  }

  #sendOnce(key: string, message: ClientMessage): void {
    if (!this.#line || this.#line.sent.has(key)) return;
    this.#line.sent.add(key);
    this.#socket.send(message);
  }
}
