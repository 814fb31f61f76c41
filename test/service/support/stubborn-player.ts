import { randomUUID } from 'node:crypto';
import type { Answer } from '../../../src/protocol/server-messages.ts';
import type { Hex } from '../../../src/sdk/bytes.ts';
import type { HandView } from '../../../src/sdk/poker/view.ts';
import type { Random } from '../../../src/studies/random.ts';
import { legalMoves } from '../../support/poker-moves.ts';
import { randomWord, SocketClosedError, type TableClient } from '../../support/table-client.ts';

type Pending = { type: string; id: string; amount?: number; at?: number; move?: string };
type Planned = { command: Pending; place?: { round: number; index: number } };

/**
 * A browser as the protocol asks it to be: it notes a command, and any debit, before sending it, and repeats it until it
 * is answered. Its tab also closes at random just after it has sent something.
 */
export class StubbornPlayer {
  /** Receipts by id, in cents. */
  readonly bank = new Map<string, number>();
  readonly answered: { token: Hex; command: Pending; answer: Answer }[] = [];
  /** Every move that the table acknowledged, and where in the log it must be. */
  readonly moves: { round: number; index: number; move: string }[] = [];
  retries = 0;
  goingHome = false;
  #token: Hex | null = null;
  #pending: Planned | null = null;
  readonly #random: Random;
  readonly #roams: boolean;

  /** One who `roams` also leaves and buys in again. */
  constructor(random: Random, roams: boolean) {
    this.#random = random;
    this.#roams = roams;
  }

  async run(connect: () => Promise<TableClient>): Promise<void> {
    while (this.#token || !this.goingHome) {
      const client = await connect();
      try {
        await this.#visit(client);
      } catch (error) {
        if (!(error instanceof SocketClosedError)) throw error;
        if (this.#pending) this.retries++;
      }
      client.socket.terminate();
      const unexpected = client.all('error').filter(({ code }) => !['stale', 'not-seated', 'too-fast'].includes(code));
      if (unexpected.length > 0) throw new Error(unexpected[0].message);
    }
  }

  async #visit(client: TableClient): Promise<void> {
    if (!this.#token) {
      this.#token = randomWord();
      this.#plan({ type: 'sit', token: this.#token, name: 'Player', amount: 500 + this.#random.below(3000) });
    }
    if (this.#pending?.command.type !== 'sit') await client.ask({ type: 'hello', token: this.#token }, 'view');
    while (this.#token) {
      if (this.#pending) await this.#deliver(client, this.#token, this.#pending);
      else if (client.view.you) await this.#choose(client);
      else await this.#collect(client);
    }
  }

  async #choose(client: TableClient): Promise<void> {
    const { view } = client;
    const { seat, cashOut } = view.you as NonNullable<typeof view.you>;
    const me = view.seats[seat];
    const from = client.messages.length;
    if (me?.leaving) await client.first('view', from);
    else if (this.goingHome || (this.#roams && this.#random.below(80) === 0)) this.#plan({ type: 'leave' });
    else if (!me?.inRound && cashOut < 500) this.#plan({ type: 'top-up', amount: 1000 + this.#random.below(1000) });
    else if (client.isOnTurn) {
      const hand = view.play.hand as HandView;
      const moves = legalMoves(hand);
      const move = moves[this.#random.below(moves.length)];
      this.#plan({ type: 'move', at: view.at, move }, { round: view.round, index: hand.moves.length });
    } else await client.first('view', from);
  }

  #plan(terms: { type: string; amount?: number; [field: string]: unknown }, place?: { round: number; index: number }) {
    const command = { ...terms, id: randomUUID() };
    if (command.amount) this.bank.set(command.id, -command.amount);
    this.#pending = { command, place };
  }

  async #deliver(client: TableClient, token: Hex, { command, place }: Planned) {
    await this.#maybeCloseTab(client, command, command.type === 'move' ? 40 : 3);
    const answer = await client.command(command);
    this.#pending = null;
    this.answered.push({ token, command, answer });
    if (answer.ok && place) this.moves.push({ ...place, move: command.move as string });
    if (!answer.ok && command.amount) this.bank.set(`refund:${command.id}`, command.amount);
    if (!answer.ok && command.type === 'sit') this.#token = null;
  }

  async #collect(client: TableClient): Promise<void> {
    const { cashOut } = await client.first('cash-out');
    const id = `cash-out:${cashOut.id}`;
    if ((this.bank.get(id) ?? cashOut.amount) !== cashOut.amount) throw new Error('A cash-out changed its amount.');
    this.bank.set(id, cashOut.amount);
    await this.#maybeCloseTab(client, { type: 'collected' }, 3);
    await client.ask({ type: 'collected' }, 'cash-out');
    this.#token = null;
  }

  async #maybeCloseTab(client: TableClient, message: object, oneIn: number): Promise<void> {
    if (this.#random.below(oneIn) > 0) return;
    await client.send(message);
    throw new SocketClosedError('The tab was closed.');
  }
}
