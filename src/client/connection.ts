import { atom } from 'nanostores';
import type { EscrowMessage } from '../protocol/escrow-messages.ts';
import { type ClientMessage, serviceUrls, type TableLog } from '../protocol/messages.ts';
import type { ChatLine, RoomMessage } from '../protocol/room-messages.ts';
import type { ErrorCode, ServerMessage } from '../protocol/server-messages.ts';
import { type GameSchemas, parseServerMessage } from '../protocol/server-messages.ts';
import { RuleError } from '../sdk/errors.ts';
import { parseWith } from '../sdk/schema.ts';
import { LIMITS } from '../sdk/table/limits.ts';
import type { CashOut } from '../sdk/table/state.ts';
import type { TableView } from '../sdk/table/view.ts';
import { type ConnectionDeps, randomId } from './deps.ts';
import { fetchLog } from './http.ts';
import { LogTail } from './log-tail.ts';
import type { TableSocket } from './socket.ts';
import { update } from './state.ts';

export interface TableAddress {
  /** The table service's base URL. */
  readonly service: string;
  readonly table: string;
}

export interface ConnectionState<View = unknown, Entry = unknown> {
  /** A `lost` connection is being made again. An `ended` one was refused for good, and `error` says why. */
  readonly connection: 'connecting' | 'live' | 'lost' | 'ended';
  readonly error?: { readonly code: ErrorCode; readonly message: string };
  readonly view?: TableView<View>;
  /** Add it to a time in the view to get the time on this client's clock. */
  readonly skew: number;
  /** The newest part of the log, oldest first. */
  readonly entries: readonly Entry[];
  readonly hasEarlier: boolean;
  /** The latest lines of the chat, oldest first. */
  readonly chat: readonly ChatLine[];
  /** The cash-out that the table reported last, until a new sitting starts. */
  readonly paid?: CashOut;
  /** The game that the table plays, if it is not the one that was expected. */
  readonly otherGame?: string;
  /** Why a message could not be read. The next good view clears it. */
  readonly badMessage?: string;
  /** Why an entry of the log could not be read. It stays, because that round can never be checked. */
  readonly badEntry?: string;
}

/** A message that the table replies to, and what it can reply with. */
export type Request = Extract<ClientMessage | EscrowMessage, { id: string } | { type: 'challenge' }>;
export type Reply = Extract<ServerMessage, { type: 'answer' | 'error' | 'invitation' | 'challenge' }>;

/** A host's command or a line of chat, before it is given an id. */
export type RoomRequest<Message = RoomMessage> = Message extends unknown ? Omit<Message, 'id'> : never;

/** How a session takes part in its connection. Each function is called after the state has changed. */
interface ConnectionOptions<View> {
  /** A new socket is open, and the session must say who it is. */
  opened?(): void;
  received?(message: ServerMessage<View>): void;
  closed?(): void;
  /** Whether to fetch the entries of the log that the socket did not bring. */
  readonly followsLog: boolean;
}

export class DisconnectedError extends RuleError {
  override name = 'DisconnectedError';

  constructor() {
    super('The table service cannot be reached. Try again when it is back.');
  }
}

/** A challenge has no id, so its type pairs it with its request. */
const keyOf = (message: Request | ServerMessage) => ('id' in message && message.id) || message.type;

/** A connection to one table of any kind. It parses what arrives, keeps the view and the log, and pairs up replies. */
export class TableConnection<View = unknown, Entry = unknown> {
  readonly state = atom<ConnectionState<View, Entry>>({
    connection: 'connecting',
    skew: 0,
    entries: [],
    hasEarlier: false,
    chat: [],
  });
  readonly address: TableAddress;
  readonly #schemas: GameSchemas<View, Entry>;
  readonly #deps: ConnectionDeps;
  readonly #options: ConnectionOptions<View>;
  readonly #log: LogTail<Entry>;
  readonly #requests = new Set<{ key: string; resolve(reply: Reply): void; reject(error: Error): void }>();
  #socket?: TableSocket;

  /** Nothing connects until `open` is called. */
  constructor(
    address: TableAddress,
    schemas: GameSchemas<View, Entry>,
    deps: ConnectionDeps,
    options: ConnectionOptions<View>,
  ) {
    this.address = address;
    this.#schemas = schemas;
    this.#deps = deps;
    this.#options = options;
    this.#log = new LogTail({
      fetch: async (skip) => (await this.fetchLog(skip)).entries,
      parse: (entry) => this.#orReport('badEntry', () => parseWith(schemas.entry, entry, 'entry in the log')),
      changed: (entries, hasEarlier) => update(this.state, { entries, hasEarlier }),
    });
  }

  /** Starts on a new socket, in place of any earlier one. */
  open(): void {
    this.close();
    update(this.state, { error: undefined });
    this.#socket = this.#deps.openSocket(serviceUrls(this.address.service).socket(this.address.table), {
      opened: () => this.#options.opened?.(),
      received: (text) => this.#receive(text),
      closed: (final) => this.#disconnected(final ? 'ended' : 'lost'),
    });
  }

  close(): void {
    this.#socket?.close();
    this.#socket = undefined;
    this.#disconnected('connecting');
  }

  send(message: ClientMessage | EscrowMessage): void {
    this.#socket?.send(JSON.stringify(message));
  }

  /** Resolves with the table's reply, a refusal included. Rejects if the socket closes before the reply comes. */
  request(request: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#requests.add({ key: keyOf(request), resolve, reject });
      this.send(request);
    });
  }

  /** Resolves once the table has done what is asked. Rejects with its refusal, or when there is no connection. */
  async perform(request: RoomRequest): Promise<void> {
    if (this.state.get().connection !== 'live') throw new DisconnectedError();
    const reply = await this.request({ ...request, id: randomId(this.#deps) });
    if ('message' in reply) throw new RuleError(reply.message);
  }

  get awaitsReply(): boolean {
    return this.#requests.size > 0;
  }

  readonly loadEarlier = (): Promise<void> => this.#log.loadEarlier();

  fetchLog(skip = 0): Promise<TableLog> {
    return fetchLog(this.#deps, this.address.service, this.address.table, skip);
  }

  #disconnected(connection: ConnectionState['connection']): void {
    for (const { reject } of this.#requests) reject(new DisconnectedError());
    this.#requests.clear();
    update(this.state, { connection });
    this.#options.closed?.();
  }

  /** Runs `parse`, and puts the reason in the state if it fails. */
  #orReport<Value>(field: 'badMessage' | 'badEntry', parse: () => Value): Value | undefined {
    try {
      return parse();
    } catch (error) {
      update(this.state, { [field]: (error as Error).message });
      return undefined;
    }
  }

  #parse(text: string): ServerMessage<View> | null {
    const message = parseServerMessage(text);
    if (message?.type !== 'view') return message;
    const { view } = message;
    if (view.game !== this.#schemas.game) update(this.state, { otherGame: view.game });
    return { ...message, view: { ...view, play: parseWith(this.#schemas.view, view.play, 'view of the game') } };
  }

  #receive(text: string): void {
    const message = this.#orReport('badMessage', () => this.#parse(text));
    if (!message) return;
    if (message.type === 'view') {
      const { view } = message;
      const skew = this.#deps.now() - message.now;
      const paid = view.you ? undefined : this.state.get().paid;
      update(this.state, { connection: 'live', view, skew, paid, error: undefined, badMessage: undefined });
      if (this.#options.followsLog) void this.#log.catchUp(view.logged);
    } else if (message.type === 'entry') this.#log.add(message.index, [message.entry]);
    else if (message.type === 'chat') this.#addChat(message.lines);
    else if (message.type === 'cash-out') update(this.state, { paid: message.cashOut });
    else if (message.type !== 'acknowledgement') this.#settleRequest(message);
    this.#options.received?.(message);
  }

  /** A new socket is sent the lines that the last one had, so only later ones are added. */
  #addChat(lines: readonly ChatLine[]): void {
    const { chat } = this.state.get();
    const fresh = lines.filter(({ index }) => index > (chat.at(-1)?.index ?? -1));
    if (fresh.length > 0) update(this.state, { chat: [...chat, ...fresh].slice(-LIMITS.chatLines) });
  }

  #settleRequest(reply: Reply): void {
    const request = [...this.#requests].find(({ key }) => key === keyOf(reply));
    if (request) {
      this.#requests.delete(request);
      request.resolve(reply);
    } else if (reply.type === 'error') update(this.state, { error: reply });
  }
}
