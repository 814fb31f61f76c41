import { deepStrictEqual } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { atom } from 'nanostores';
import * as v from 'valibot';
import WebSocket from 'ws';
import { type Request, TableConnection } from '../../src/client/connection.ts';
import * as http from '../../src/client/http.ts';
import type { SocketEvents, TableSocket } from '../../src/client/socket.ts';
import { BLACKJACK } from '../../src/protocol/blackjack-view.ts';
import { ESCROWED_POKER } from '../../src/protocol/escrow-view.ts';
import { CLOSE_FINAL, PONG, serviceUrls } from '../../src/protocol/messages.ts';
import { POKER } from '../../src/protocol/poker-view.ts';
import type { Answer, ServerMessage as Message } from '../../src/protocol/server-messages.ts';
import type { Hex } from '../../src/sdk/bytes.ts';
import type { PokerView } from '../../src/sdk/poker/table-view.ts';
import { contributionFor } from '../../src/sdk/table/deal.ts';
import type { TableView } from '../../src/sdk/table/view.ts';
import { nodeDeps, randomWord } from './client-deps.ts';

export { randomWord };

export function openTable(url: string, game = 'poker', escrowed?: boolean): Promise<string> {
  return http.openTable({ fetch }, url, { game, escrowed });
}

export async function fetchLog(url: string, table: string, skip = 0) {
  return (await fetch(serviceUrls(url).log(table, skip))).json();
}

/** A test client is not told which game its table plays, so the shape of a message chooses the schema. */
const ANY_GAME = {
  game: 'any',
  view: v.lazy((play) => ('deal' in Object(play) ? BLACKJACK : 'escrow' in Object(play) ? ESCROWED_POKER : POKER).view),
  entry: v.lazy((entry) => ('type' in Object(entry) ? BLACKJACK : POKER).entry),
};

export class SocketClosedError extends Error {}

type Of<Type, View> = Extract<Message<View>, { type: Type }>;

/**
 * The product's connection on one plain socket, which never reconnects and which a test may write to or cut. It keeps
 * all that it is sent, unparsed, and throws if the protocol's schemas refuse a message or drop part of a view.
 */
export class TableClient<View = PokerView> {
  socket!: WebSocket;
  readonly frames: string[] = [];
  readonly messages: Message<View>[] = [];
  readonly token: Hex;
  readonly secret = randomWord();
  view!: TableView<View>;
  closeCode: number | null = null;
  /** Whether it answers each announced salt by itself. */
  contributes = true;
  #contributedTo: Hex | null = null;
  readonly #headers: Record<string, string>;
  readonly #sentAt: number[] = [];
  readonly #connection: TableConnection;
  /** Counts the socket's events, so that `until` can listen for them. */
  readonly #events = atom(0);

  /** `address` is what a proxy in front of the service would report as the client's. */
  constructor(url: string, table: string, token = randomWord(), address?: string) {
    this.#headers = address ? { 'cf-connecting-ip': address } : {};
    this.token = token;
    const deps = { ...nodeDeps(), openSocket: this.#openSocket.bind(this) };
    this.#connection = new TableConnection({ service: url, table }, ANY_GAME, deps, { followsLog: false });
    this.#connection.open();
  }

  /** Resolves once `condition` gives something, and rejects if the socket closes first. */
  until<Result>(condition: () => Result): Promise<NonNullable<Result>> {
    return new Promise((resolve, reject) => {
      const listener = () => {
        const result = condition();
        if (!result && this.closeCode === null) return;
        stop();
        if (result) resolve(result);
        else reject(new SocketClosedError(`Closed with ${this.closeCode} after ${this.frames.at(-1)?.slice(0, 200)}`));
      };
      const stop = this.#events.listen(listener);
      listener();
    });
  }

  sees(condition: (view: TableView<View>) => unknown): Promise<TableView<View>> {
    return this.until(() => (this.view && condition(this.view) ? this.view : undefined));
  }

  all<Type extends Message['type']>(type: Type, from = 0): Of<Type, View>[] {
    return this.messages.slice(from).filter((message): message is Of<Type, View> => message.type === type);
  }

  first<Type extends Message['type']>(type: Type, from = 0): Promise<Of<Type, View>> {
    return this.until(() => this.all(type, from)[0]);
  }

  closed(): Promise<number> {
    return this.until(() => this.closeCode);
  }

  /** Writes to the raw socket, so the message may be malformed. Objects go as JSON. */
  async send(message: object | string): Promise<void> {
    await this.#pace();
    this.socket.send(typeof message === 'string' || message instanceof Buffer ? message : JSON.stringify(message));
  }

  /** Sends a message and returns the first reply of the given type. */
  async ask<Type extends Message['type']>(message: object | string, type: Type): Promise<Of<Type, View>> {
    const from = this.messages.length;
    await this.send(message);
    return this.first(type, from);
  }

  async command(command: object): Promise<Answer> {
    await this.#pace();
    const request = { id: randomUUID(), ...command } as Request;
    const reply = this.closeCode === null ? await this.#connection.request(request).catch(() => null) : null;
    // No answer follows an error or a closed socket, and `until` rejects once the socket has closed.
    return reply?.type === 'answer' ? reply : this.until<Answer | null>(() => null);
  }

  async watch(): Promise<this> {
    await this.ask({ type: 'hello' }, 'view');
    return this;
  }

  async resume(): Promise<this> {
    await this.ask({ type: 'hello', token: this.token }, 'view');
    return this;
  }

  sit(name: string, amount = 1000, extra: object = {}): Promise<Answer> {
    return this.command({ type: 'sit', token: this.token, name, amount, ...extra });
  }

  move(move: unknown): Promise<Answer> {
    return this.command({ type: 'move', at: this.view.at, move });
  }

  get isOnTurn(): boolean {
    return Boolean(this.view?.you && this.view.turn?.seat === this.view.you.seat);
  }

  /** Waits until the socket is open, and keeps well under the rate limit. */
  async #pace(): Promise<void> {
    await this.until(() => this.socket.readyState === WebSocket.OPEN);
    const at = Math.max(Date.now(), (this.#sentAt.at(-15) ?? 0) + 1000);
    this.#sentAt.push(at);
    if (at > Date.now()) await delay(at - Date.now());
  }

  #openSocket(url: string, events: SocketEvents): TableSocket {
    this.socket = new WebSocket(url, { headers: this.#headers });
    this.socket.on('error', () => {});
    this.socket.on('message', (data) => this.#receive(String(data), events));
    this.socket.on('close', (code) => {
      this.closeCode = code;
      events.closed(code === CLOSE_FINAL);
    });
    for (const event of ['open', 'message', 'close']) {
      this.socket.on(event, () => this.#events.set(this.#events.get() + 1));
    }
    return this.socket;
  }

  #receive(frame: string, events: SocketEvents): void {
    this.frames.push(frame);
    if (frame === PONG) return;
    events.received(frame);
    const { badMessage, badEntry, view } = this.#connection.state.get();
    if (badMessage ?? badEntry) throw new Error(badMessage ?? badEntry);
    const message: Message<View> = JSON.parse(frame);
    this.messages.push(message);
    if (message.type !== 'view') return;
    deepStrictEqual(view, message.view);
    this.view = message.view;
    const { you, seats, nextSaltHash: saltHash } = message.view;
    if (!this.contributes || !you || !saltHash || seats[you.seat]?.contributed || saltHash === this.#contributedTo)
      return;
    this.#contributedTo = saltHash;
    this.send({ type: 'contribute', saltHash, bytes: contributionFor(this.secret, saltHash) }).catch(() => {});
  }
}
