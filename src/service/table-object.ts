import { DurableObject } from 'cloudflare:workers';
import type { Hex } from '../sdk/bytes.ts';
import { MalformedInputError } from '../sdk/errors.ts';
import type { Game } from '../sdk/table/game.ts';
import { LIMITS, type Timing } from '../sdk/table/limits.ts';
import { earliest, emptyTable, expiresAt, type Table } from '../sdk/table/state.ts';
import { type Env, timingOf } from './env.ts';
import { reachDealer } from './escrow/dealer/reach.ts';
import { dealerSettings } from './escrow/dealer/settings.ts';
import { emptyEscrowedTable, escrowedGame } from './escrow/game.ts';
import { EscrowRoom } from './escrow/room.ts';
import type { EscrowedTable } from './escrow/state.ts';
import { GAMES } from './games.ts';
import { failure, HEADERS, NO_TABLE, turnAway, wantsSocket } from './http.ts';
import { PlayRoom } from './play/room.ts';
import { randomHex } from './random.ts';
import type { Room } from './room.ts';
import { TableStore } from './store.ts';
import { type Visitor, Visitors } from './visitors.ts';

/** A character takes one to three bytes, so a text's length nearly always decides without encoding it. */
function isLargerThan(bytes: number, data: string | ArrayBuffer): boolean {
  if (typeof data !== 'string') return data.byteLength > bytes;
  return data.length > bytes || (3 * data.length > bytes && new TextEncoder().encode(data).length > bytes);
}

/** One table. Whatever wakes it, it first does all that is overdue, so nothing depends on an alarm being punctual. */
export class TableObject extends DurableObject<Env> {
  private readonly timing: Timing = timingOf(this.env);
  private readonly store = new TableStore(this.ctx.storage);
  private readonly visitors = new Visitors(this.ctx);
  private room: Room | null = null;
  private alarmAt: number | null = null;
  private timer: { due: number; id: ReturnType<typeof setTimeout> } | null = null;

  open(game: string): void {
    this.store.create(emptyTable(GAMES.get(game) as Game, Date.now()));
    this.wake();
  }

  /** `table` is its id on chain. */
  openEscrowed(table: Hex): void {
    const at = { ...dealerSettings(this.env).deployment, table };
    this.store.create(emptyEscrowedTable(at, randomHex(32), Date.now()));
    this.wake();
  }

  override fetch(request: Request): Response {
    const now = Date.now();
    const response = this.during(now, (room) => {
      if (wantsSocket(request)) {
        const { 0: client, 1: server } = new WebSocketPair();
        this.visitors.accept(server, now);
        return new Response(null, { status: 101, webSocket: client });
      }
      const skip = new URL(request.url).searchParams.get('skip') ?? '0';
      if (!/^\d{1,9}$/.test(skip)) return failure(400, 'malformed', '"skip" must be a whole number.');
      const headers = { ...HEADERS, 'content-disposition': `attachment; filename="${room.table.game}-log.json"` };
      return new Response(this.store.download(room.table, Number(skip)), { headers });
    });
    return response ?? turnAway(request, 404, 'no-table', NO_TABLE);
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): Promise<void> | undefined {
    const now = Date.now();
    const visitor = this.visitors.get(socket);
    if (!visitor) return undefined;
    const fail = (error: unknown) => {
      console.error(error);
      this.visitors.refuse(visitor, 'internal', 'The table service failed. Reconnect and send that again.');
    };
    try {
      const within = this.isWithinLimits(visitor, data, now);
      const pending = this.during(now, (room) => {
        return within && this.visitors.get(socket) ? this.deliver(room, visitor, data, now) : undefined;
      });
      return pending?.then(() => this.wake()).catch(fail);
    } catch (error) {
      fail(error);
      return undefined;
    }
  }

  override webSocketClose(socket: WebSocket): void {
    this.visitors.drop(socket);
    this.wake();
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): void {
    this.alarmAt = null;
    this.wake();
  }

  /** A sender that is not has been told so, and its socket closed. */
  private isWithinLimits(visitor: Visitor, data: string | ArrayBuffer, now: number): boolean {
    const { messageBytes, messagesPerSecond } = LIMITS;
    if (!this.visitors.hear(visitor, now)) {
      this.visitors.refuse(
        visitor,
        'too-fast',
        `A connection may send at most ${messagesPerSecond} messages a second.`,
      );
    } else if (isLargerThan(messageBytes, data)) {
      this.visitors.refuse(visitor, 'too-large', `A message has at most 4 KB (${messageBytes} bytes).`);
    } else return true;
    return false;
  }

  private deliver(room: Room, visitor: Visitor, data: string | ArrayBuffer, now: number): Promise<void> | undefined {
    try {
      if (typeof data !== 'string') throw new MalformedInputError('Bad message: it must be text, not binary.');
      return room.receive(visitor, data, now);
    } catch (error) {
      if (!(error instanceof MalformedInputError)) throw error;
      this.visitors.send(visitor, { type: 'error', code: 'malformed', message: error.message });
      return undefined;
    }
  }

  private wake(): void {
    this.during(Date.now(), () => {});
  }

  /** Runs `work` on a table that is up to date, then sets the alarm. Returns `null` if there is no table. */
  private during<Result>(now: number, work: (room: Room) => Result): Result | null {
    const room = this.liveRoom(now);
    if (!room) return null;
    this.visitors.dropSilent(now, this.timing.silence);
    room.wake(now);
    const result = work(room);
    this.setAlarm(now, earliest(room.alarmAt(now), this.visitors.silentAt(this.timing.silence)));
    this.setTimer(now, room.timerAt(now));
    return result;
  }

  private liveRoom(now: number): Room | null {
    const stored = this.room ? null : this.store.load();
    if (stored) this.room = this.roomFor(stored);
    if (this.room && (expiresAt(this.room.table, this.timing) ?? Infinity) <= now) {
      this.room = null;
      for (const visitor of this.visitors.all()) this.visitors.refuse(visitor, 'no-table', NO_TABLE);
      void this.ctx.blockConcurrencyWhile(() => this.ctx.storage.deleteAll());
    }
    return this.room;
  }

  private roomFor(stored: { game: Game; table: Table }): Room {
    const { timing, store, visitors } = this;
    if (stored.game !== escrowedGame) return new PlayRoom(stored, timing, store, visitors);
    const surroundings = { dealer: reachDealer(this.env), wake: () => this.wake() };
    return new EscrowRoom(stored.table as EscrowedTable, timing, store, visitors, surroundings);
  }

  /** For what lives only in memory, and so needs no alarm. A pending timer keeps the object from hibernating. */
  private setTimer(now: number, due: number | null): void {
    if (this.timer?.due === due) return;
    if (this.timer) clearTimeout(this.timer.id);
    const ring = () => {
      this.timer = null;
      this.wake();
    };
    this.timer = due === null ? null : { due, id: setTimeout(ring, due - now) };
  }

  /** Setting an alarm is a write. One that rings early merely sets the next, so it is only ever brought forward. */
  private setAlarm(now: number, due: number | null): void {
    if (due === null || (this.alarmAt !== null && this.alarmAt > now && this.alarmAt <= due)) return;
    this.alarmAt = Math.max(due, now + 1);
    void this.ctx.storage.setAlarm(this.alarmAt);
  }
}
