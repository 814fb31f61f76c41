import * as v from 'valibot';
import { type EscrowMessage, type EscrowReply, signatureSchema } from '../../protocol/escrow-messages.ts';
import type { EscrowedPokerView } from '../../protocol/escrow-view.ts';
import { parseJson, type ServerMessage, serviceUrls } from '../../protocol/messages.ts';
import { parseServerMessage } from '../../protocol/server-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import { wordSchema } from '../../sdk/schema.ts';
import { countSchema } from '../../sdk/table/state.ts';
import type { TableState } from '../connection.ts';
import { Store } from '../deps.ts';
import { fetchLog } from '../http.ts';
import { LogTail } from '../log-tail.ts';
import { openSocket, type TableSocket } from '../socket.ts';
import type { Keyring } from './seat-key.ts';

export type LineState = Pick<
  TableState<EscrowedPokerView, PokerEntry>,
  'link' | 'error' | 'view' | 'skew' | 'entries' | 'hasEarlier'
>;

/** A message that the table answers. */
export type Request = Extract<EscrowMessage, { id: string } | { type: 'challenge' }>;

const replySchema = v.variant('type', [
  v.object({
    type: v.literal('invitation'),
    id: v.string(),
    invitation: v.object({ seat: countSchema, deadline: countSchema, signature: signatureSchema }),
  }),
  v.object({ type: v.literal('challenge'), challenge: wordSchema }),
]);

function parseMessage(text: string): EscrowReply | ServerMessage<EscrowedPokerView, PokerEntry> {
  const reply = v.safeParse(replySchema, parseJson(text, 'message'));
  return reply.success ? reply.output : parseServerMessage(text);
}

const CUT_OFF = 'The table service cannot be reached. Try again when it is back.';

/** The socket to an escrowed table's dealer. No jbits travel on it. */
export class DealerLine extends Store<LineState> {
  readonly #service: string;
  readonly #table: string;
  readonly #keyring: Keyring;
  readonly #log: LogTail<PokerEntry>;
  readonly #waiting = new Map<string, { resolve(reply: unknown): void; reject(error: Error): void }>();
  #socket?: TableSocket<EscrowMessage>;
  #cashedOut = false;
  /** The token that this socket speaks for. */
  token?: Hex;

  /** Nothing connects until `reopen`. */
  constructor(service: string, table: string, keyring: Keyring) {
    super({ link: 'connecting', skew: 0, entries: [], hasEarlier: false });
    this.#service = service;
    this.#table = table;
    this.#keyring = keyring;
    this.#log = new LogTail(
      async (skip) => (await this.fetchLog(skip)).entries,
      (entries, hasEarlier) => this.publish({ entries, hasEarlier }),
    );
  }

  /** Starts again on a new socket, with whatever token is stored now. */
  reopen(): void {
    this.stop();
    this.#cashedOut = false;
    const socket: TableSocket<EscrowMessage> = openSocket(serviceUrls(this.#service).socket(this.#table), {
      opened: () => {
        this.token = this.#keyring.saved?.token;
        this.send({ type: 'hello', token: this.token });
      },
      received: (text) => socket === this.#socket && this.#receive(parseMessage(text)),
      closed: (final) => this.#drop(final ? 'ended' : 'lost'),
    });
    this.#socket = socket;
    this.publish({ link: 'connecting', error: undefined });
  }

  send(message: EscrowMessage): void {
    this.#socket?.send(message);
  }

  /** Resolves with the table's reply. Rejects with its refusal, or when the line drops first. */
  ask<Type extends EscrowReply['type'] = never>(request: Request): Promise<Extract<EscrowReply, { type: Type }>> {
    if (this.snapshot().link !== 'live') return Promise.reject(new RuleError(CUT_OFF));
    return new Promise((resolve, reject) => {
      this.#waiting.set('id' in request ? request.id : request.type, { resolve, reject });
      this.send(request);
    });
  }

  readonly loadEarlier = (): Promise<void> => this.#log.loadEarlier();

  fetchLog(skip = 0) {
    return fetchLog<PokerEntry>(this.#service, this.#table, skip);
  }

  stop(): void {
    this.#socket?.close();
    this.#socket = undefined;
    this.#drop('connecting');
  }

  #drop(link: LineState['link']): void {
    for (const id of this.#waiting.keys()) this.#answer(id, new RuleError(CUT_OFF));
    this.publish({ link });
  }

  #answer(id: string, outcome: unknown): void {
    if (outcome instanceof Error) this.#waiting.get(id)?.reject(outcome);
    else this.#waiting.get(id)?.resolve(outcome);
    this.#waiting.delete(id);
  }

  /** The token is spent, so the page goes on as a watcher until it claims a seat again. */
  #forgetToken(): void {
    if (this.#keyring.saved?.token === this.token) this.#keyring.update({ token: undefined });
    this.reopen();
  }

  #receive(message: ReturnType<typeof parseMessage>): void {
    switch (message.type) {
      case 'view':
        this.publish({ link: 'live', error: undefined, view: message.view, skew: Date.now() - message.now });
        void this.#log.catchUp(message.view.logged);
        break;
      case 'entry':
        this.#log.add(message.index, [message.entry]);
        break;
      case 'invitation':
        this.#answer(message.id, message);
        break;
      case 'challenge':
        this.#answer(message.type, message);
        break;
      case 'answer':
        this.#answer(message.id, message.ok ? message : new RuleError(message.message));
        break;
      case 'cash-out':
        this.#cashedOut = true;
        break;
      case 'error':
        if (message.id && this.#waiting.has(message.id)) this.#answer(message.id, new RuleError(message.message));
        else if (message.code === 'wrong-token') this.#forgetToken();
        else this.publish({ error: message });
    }
    // The answer to a request to leave may follow the cash-out.
    if (this.#cashedOut && this.#waiting.size === 0) this.#forgetToken();
  }
}
