import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { PING, PING_EVERY, serviceUrls } from '../../../src/protocol/messages.ts';
import { toHex } from '../../../src/sdk/bytes.ts';
import { formatAction } from '../../../src/sdk/poker/action.ts';
import { SEATS } from '../../../src/sdk/poker/seats.ts';
import type { PokerView } from '../../../src/sdk/poker/table-view.ts';
import type { HandView } from '../../../src/sdk/poker/view.ts';
import type { TableView } from '../../../src/sdk/table/view.ts';
import type { Random } from '../../../src/studies/random.ts';

/** Five sockets, as the benchmark drives them. */
export interface BenchTable {
  /** Makes one action, and returns the milliseconds until all five sockets had its result. */
  act(): Promise<number>;
}

const randomWord = () => toHex(randomBytes(32));

/** Five sockets. The load generator shares the machine, so it keeps frames as they come and parses few. */
class Sockets {
  readonly latest: Buffer[] = [];
  readonly #sockets: WebSocket[] = [];
  #waiting: { isResult: (head: string) => boolean; seats: Set<number>; done: () => void } | null = null;

  async connect(url: string): Promise<void> {
    for (const seat of SEATS) {
      const socket = new WebSocket(url, { skipUTF8Validation: true });
      socket.on('error', () => {}).on('message', (frame: Buffer) => this.#receive(seat, frame));
      await once(socket, 'open');
      this.#sockets.push(socket);
    }
  }

  /** Pings as a browser does, until the service goes. */
  keepAlive(): void {
    for (const socket of this.#sockets) {
      const timer = setInterval(() => socket.send(PING), PING_EVERY);
      socket.on('close', () => clearInterval(timer));
    }
  }

  send(seat: number, message: object): void {
    this.#sockets[seat].send(JSON.stringify(message));
  }

  /** Resolves when each of `seats` has had a frame whose start satisfies `isResult`. */
  until(isResult: (head: string) => boolean, seats = SEATS): Promise<void> {
    return new Promise((done) => {
      this.#waiting = { isResult, seats: new Set(seats), done };
    });
  }

  #receive(seat: number, frame: Buffer): void {
    const head = frame.toString('latin1', 0, 130);
    if (head.startsWith('{"type":"error"') || head.includes('"ok":false')) throw new Error(`Refused: ${frame}`);
    if (head.startsWith('{"type":"view"')) this.latest[seat] = frame;
    const waiting = this.#waiting;
    if (waiting?.isResult(head) && waiting.seats.delete(seat) && waiting.seats.size === 0) waiting.done();
  }
}

export async function bareTable(url: string): Promise<BenchTable> {
  const sockets = new Sockets();
  await sockets.connect(serviceUrls(url).socket(randomUUID()));
  let at = 0;
  return {
    async act() {
      const start = performance.now();
      sockets.send(at % SEATS.length, { type: 'move', id: randomUUID(), at: at++, move: 'check' });
      await sockets.until(() => true);
      return performance.now() - start;
    },
  };
}

/** Five humans who play hand after hand of small bets, draws and the odd fold. */
export class PokerTable implements BenchTable {
  hands = 0;
  readonly #sockets = new Sockets();
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  static async open(url: string, random: Random): Promise<PokerTable> {
    const table = new PokerTable(random);
    const { id } = await (await fetch(serviceUrls(url).open, { method: 'POST', body: '{"game":"poker"}' })).json();
    await table.#sockets.connect(serviceUrls(url).socket(id));
    table.#sockets.keepAlive();
    for (const seat of SEATS) {
      await table.#command(seat, { type: 'sit', token: randomWord(), name: `Player ${seat}`, amount: 5000 });
    }
    await table.#command(0, { type: 'sit-in' });
    return table;
  }

  async act(forced?: string): Promise<number> {
    let turn = this.#turn();
    if (turn === null) {
      await this.#deal();
      turn = this.#turn() as number;
    }
    const { at, play } = this.#view(turn);
    const move = forced ?? this.#choose(play.hand as HandView);
    const start = performance.now();
    this.#sockets.send(turn, { type: 'move', id: randomUUID(), at, move });
    await this.#reach(at + 1);
    return performance.now() - start;
  }

  async #deal(): Promise<void> {
    const { at, nextSaltHash: saltHash, play } = this.#view(0);
    for (const seat of SEATS) {
      if (Number(play.seats[seat]?.stack) < 1000) await this.#command(seat, { type: 'top-up', amount: 4000 });
    }
    for (const seat of SEATS) this.#sockets.send(seat, { type: 'contribute', saltHash, bytes: randomWord() });
    await this.#reach(at + 1);
    this.hands++;
  }

  #choose({ legal, players, seat, phase }: HandView): string {
    const moves = legal.slice(0, -1).map((action) => formatAction(action, players[seat as number]?.cards ?? []));
    const usual = moves.filter((move) => ['check', 'call', 'bet 1'].includes(move));
    const choices = phase === 'draw' || this.#random.below(5) === 0 ? moves : usual;
    return choices[this.#random.below(choices.length)];
  }

  #command(seat: number, command: object): Promise<void> {
    this.#sockets.send(seat, { id: randomUUID(), ...command });
    return this.#sockets.until((head) => head.startsWith('{"type":"answer"'), [seat]);
  }

  #reach(at: number): Promise<void> {
    return this.#sockets.until((head) => head.includes(`"at":${at},`));
  }

  #turn(): number | null {
    const at = this.#sockets.latest[0].indexOf('"turn":{"seat":');
    return at < 0 ? null : Number(this.#sockets.latest[0].toString('latin1', at + 15, at + 16));
  }

  #view(seat: number): TableView<PokerView> {
    return JSON.parse(String(this.#sockets.latest[seat])).view;
  }
}
