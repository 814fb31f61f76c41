import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket from 'ws';
import type { EscrowReply } from '../../src/protocol/escrow-messages.ts';
import { type Answer, PONG, type ServerMessage, serviceUrls } from '../../src/protocol/messages.ts';
import { type Hex, toHex } from '../../src/sdk/bytes.ts';
import type { PokerView } from '../../src/sdk/poker/table-view.ts';
import { contributionFor } from '../../src/sdk/table/deal.ts';
import type { TableView } from '../../src/sdk/table/view.ts';

export const randomWord = (): Hex => toHex(randomBytes(32));

export async function openTable(url: string, game = 'poker'): Promise<string> {
  const response = await fetch(serviceUrls(url).open, { method: 'POST', body: JSON.stringify({ game }) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).id;
}

export async function fetchLog(url: string, table: string, skip = 0) {
  return (await fetch(serviceUrls(url).log(table, skip))).json();
}

export class SocketClosedError extends Error {}

type Message<View = unknown> = ServerMessage<View> | EscrowReply;
type Of<Type, View> = Extract<Message<View>, { type: Type }>;

/** One socket to a table, which keeps all that it is sent. */
export class TableClient<View = PokerView> {
  readonly socket: WebSocket;
  readonly frames: string[] = [];
  readonly messages: Message<View>[] = [];
  readonly token: Hex;
  readonly secret = randomWord();
  view!: TableView<View>;
  closeCode: number | null = null;
  /** Whether it answers each announced salt by itself. */
  contributes = true;
  private contributedTo: Hex | null = null;
  private readonly sentAt: number[] = [];
  private readonly listeners = new Set<() => void>();

  constructor(url: string, table: string, token = randomWord()) {
    this.token = token;
    this.socket = new WebSocket(serviceUrls(url).socket(table));
    this.socket.on('error', () => {});
    this.socket.on('message', (data) => this.receive(String(data)));
    this.socket.on('close', (code) => {
      this.closeCode = code;
    });
    for (const event of ['open', 'message', 'close']) {
      this.socket.on(event, () => {
        for (const listener of this.listeners) listener();
      });
    }
  }

  /** Resolves once `condition` gives something, and rejects if the socket closes first. */
  until<Result>(condition: () => Result): Promise<NonNullable<Result>> {
    return new Promise((resolve, reject) => {
      const listener = () => {
        const result = condition();
        if (!result && this.closeCode === null) return;
        this.listeners.delete(listener);
        if (result) resolve(result);
        else reject(new SocketClosedError(`Closed with ${this.closeCode} after ${this.frames.at(-1)?.slice(0, 200)}`));
      };
      this.listeners.add(listener);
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

  /** Keeps well under the rate limit. Objects go as JSON. */
  async send(message: object | string): Promise<void> {
    await this.until(() => this.socket.readyState === WebSocket.OPEN);
    const at = Math.max(Date.now(), (this.sentAt.at(-15) ?? 0) + 1000);
    this.sentAt.push(at);
    if (at > Date.now()) await delay(at - Date.now());
    this.socket.send(typeof message === 'string' || message instanceof Buffer ? message : JSON.stringify(message));
  }

  /** Sends a message and returns the first reply of the given type. */
  async ask<Type extends Message['type']>(message: object | string, type: Type): Promise<Of<Type, View>> {
    const from = this.messages.length;
    await this.send(message);
    return this.first(type, from);
  }

  async command(command: object): Promise<Answer> {
    const message = { id: randomUUID(), ...command };
    const from = this.messages.length;
    await this.send(message);
    return this.until(() => this.all('answer', from).find(({ id }) => id === message.id));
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

  private receive(frame: string): void {
    this.frames.push(frame);
    if (frame === PONG) return;
    const message: Message<View> = JSON.parse(frame);
    this.messages.push(message);
    if (message.type !== 'view') return;
    this.view = message.view;
    const { you, seats, nextSaltHash: saltHash } = message.view;
    if (!this.contributes || !you || !saltHash || seats[you.seat]?.contributed || saltHash === this.contributedTo)
      return;
    this.contributedTo = saltHash;
    this.send({ type: 'contribute', saltHash, bytes: contributionFor(this.secret, saltHash) }).catch(() => {});
  }
}
