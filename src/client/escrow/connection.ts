import { ESCROWED_POKER, type EscrowedPokerView } from '../../protocol/escrow-view.ts';
import type { ServerMessage } from '../../protocol/server-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { CashOut } from '../../sdk/table/state.ts';
import { DisconnectedError, type Reply, type Request, type TableAddress, TableConnection } from '../connection.ts';
import type { ConnectionDeps } from '../deps.ts';
import type { Acknowledgements } from './acknowledgements.ts';
import type { SeatKey } from './seat-key.ts';

/** The connection to an escrowed table's dealer. No jbits travel on it. */
export class EscrowConnection extends TableConnection<EscrowedPokerView, PokerEntry> {
  readonly #seatKey: SeatKey;
  readonly #acknowledgements: Acknowledgements;
  #cashedOut = false;
  /** The seat's token that this socket has given. */
  token?: Hex;
  /** The dealer's account of how the player's last sitting ended. */
  cashOut?: CashOut;

  constructor(address: TableAddress, seatKey: SeatKey, acknowledgements: Acknowledgements, deps: ConnectionDeps) {
    super(address, ESCROWED_POKER, deps, {
      followsLog: true,
      opened: () => this.#sayHello(),
      received: (message) => this.#receive(message),
    });
    this.#seatKey = seatKey;
    this.#acknowledgements = acknowledgements;
  }

  /** Resolves with the table's reply. Rejects with its refusal, or when there is no connection. */
  async ask<Type extends Reply['type']>(request: Request): Promise<Extract<Reply, { type: Type }>> {
    if (this.state.get().connection !== 'live') throw new DisconnectedError();
    const reply = await this.request(request);
    if ('message' in reply) throw new RuleError(reply.message);
    return reply as Extract<Reply, { type: Type }>;
  }

  #sayHello(): void {
    this.token = this.#seatKey.saved?.token;
    this.#cashedOut = false;
    this.send({ type: 'hello', token: this.token });
  }

  #receive(message: ServerMessage): void {
    // One that cannot be stored counts as missing, which the player is warned of.
    if (message.type === 'acknowledgement') this.#acknowledgements.receive(message).catch(() => {});
    if (message.type === 'cash-out') {
      this.#cashedOut = true;
      this.cashOut = message.cashOut;
    }
    const wrongToken = message.type === 'error' && message.code === 'wrong-token';
    // The answer to a request to leave may follow the cash-out, so the socket stays until it has come.
    if (!wrongToken && (!this.#cashedOut || this.awaitsReply)) return;
    // The token is spent, so the client goes on as a watcher until it claims a seat again.
    if (this.#seatKey.saved?.token === this.token) this.#seatKey.update({ token: undefined });
    this.open();
  }
}
