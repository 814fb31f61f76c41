import type { EscrowReply } from '../protocol/escrow-messages.ts';
import { CLOSE_FINAL, CLOSE_RETRY, type ErrorCode, PING, PONG, type ServerMessage } from '../protocol/messages.ts';
import type { Hex } from '../sdk/bytes.ts';
import { LIMITS } from '../sdk/table/limits.ts';
import { earliest } from '../sdk/table/state.ts';

/** What is known of a socket. It rides on the socket, so it outlives hibernation. */
interface Attachment {
  readonly since: number;
  /** Whether it has said hello and was let in. Until then it is sent no views. */
  admitted: boolean;
  /** The hash of its token; `null` for a watcher. */
  key: string | null;
  /** At an escrowed table: what it must sign to claim a seat. */
  challenge?: { readonly word: Hex; readonly until: number };
}

export interface Visitor extends Attachment {
  readonly socket: WebSocket;
  heardAt: number;
  /** When its latest messages came. Hibernation loses this, but takes longer than the second that matters. */
  readonly recent: number[];
}

const RETRY: readonly ErrorCode[] = ['too-large', 'too-fast', 'silent', 'internal'];
const FULL = `A table has at most ${LIMITS.socketsPerTable} connections.`;

/** A table's open sockets, and the limits on them. */
export class Visitors {
  private readonly state: DurableObjectState;
  /** Oldest first. */
  private readonly bySocket = new Map<WebSocket, Visitor>();

  constructor(state: DurableObjectState) {
    this.state = state;
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    const kept = state.getWebSockets().map((socket) => [socket, socket.deserializeAttachment() as Attachment] as const);
    for (const [socket, attachment] of kept.filter(([, kept]) => kept).sort(([, a], [, b]) => a.since - b.since)) {
      this.track(socket, attachment);
    }
  }

  get(socket: WebSocket): Visitor | undefined {
    return this.bySocket.get(socket);
  }

  all(): Visitor[] {
    return [...this.bySocket.values()];
  }

  admitted(): Visitor[] {
    return this.all().filter((visitor) => visitor.admitted);
  }

  keys(): Set<string> {
    const keys = new Set<string>();
    for (const { key } of this.bySocket.values()) if (key !== null) keys.add(key);
    return keys;
  }

  /** A new socket may be a seated player's, so it is always heard. Those that never speak give way, oldest first. */
  accept(socket: WebSocket, now: number): void {
    const waiting = this.all().filter((visitor) => !visitor.admitted);
    if (waiting.length >= LIMITS.socketsPerTable) this.refuse(waiting[0], 'silent', `${FULL} This one said nothing.`);
    this.state.acceptWebSocket(socket);
    this.remember(this.track(socket, { since: now, admitted: false, key: null }));
  }

  /** Lets a socket in under `key`. At a full table a seated player takes the place of the newest watcher. */
  admit(visitor: Visitor, key: string | null, isSeated: (key: string | null) => boolean): boolean {
    const twins = this.admitted().filter((other) => other !== visitor && key !== null && other.key === key);
    if (twins.length >= LIMITS.socketsPerSeat) {
      this.refuse(
        twins[0],
        'replaced',
        `A seat has at most ${LIMITS.socketsPerSeat} connections; a newer one took over.`,
      );
    }
    const others = this.admitted().filter((other) => other !== visitor);
    if (others.length >= LIMITS.socketsPerTable) {
      const loser = (isSeated(key) && others.findLast((other) => !isSeated(other.key))) || visitor;
      if (loser === visitor) return false;
      this.refuseAsFull(loser);
    }
    this.remember(Object.assign(visitor, { admitted: true, key }));
    return true;
  }

  setChallenge(visitor: Visitor, challenge: Attachment['challenge']): void {
    this.remember(Object.assign(visitor, { challenge }));
  }

  /** Counts a message, and says whether the socket is within its rate. */
  hear(visitor: Visitor, now: number): boolean {
    visitor.heardAt = now;
    visitor.recent.push(now);
    return visitor.recent.length <= LIMITS.messagesPerSecond || now - (visitor.recent.shift() as number) >= 1000;
  }

  /** Closes the sockets whose other end has vanished without a word. */
  dropSilent(now: number, silence: number): void {
    for (const visitor of this.all()) {
      if (visitor.heardAt + silence > now) continue;
      const pinged = this.state.getWebSocketAutoResponseTimestamp(visitor.socket)?.getTime() ?? 0;
      visitor.heardAt = Math.max(visitor.heardAt, pinged);
      if (visitor.heardAt + silence <= now) this.refuse(visitor, 'silent', 'The connection went silent.');
    }
  }

  /** When {@link dropSilent} next has work. */
  silentAt(silence: number): number | null {
    return earliest(...this.all().map((visitor) => visitor.heardAt + silence));
  }

  send(visitor: Visitor, message: ServerMessage | EscrowReply | string): void {
    if (!this.bySocket.has(visitor.socket)) return;
    try {
      visitor.socket.send(typeof message === 'string' ? message : JSON.stringify(message));
    } catch {
      // It died a moment ago. Its close event follows, and the others must still be served.
    }
  }

  refuse(visitor: Visitor, code: ErrorCode, message: string): void {
    this.send(visitor, { type: 'error', code, message });
    this.drop(visitor.socket, RETRY.includes(code) ? CLOSE_RETRY : CLOSE_FINAL, code);
  }

  refuseAsFull(visitor: Visitor): void {
    this.refuse(visitor, 'too-many-sockets', FULL);
  }

  /** Never echoes a peer's close code: 1005 and 1006 may be received but not sent. */
  drop(socket: WebSocket, code = 1000, reason = ''): void {
    this.bySocket.delete(socket);
    try {
      // A peer that ignores the close keeps its socket listed, and must stay refused after hibernation.
      socket.serializeAttachment(null);
      socket.close(code, reason);
    } catch {
      // It is closed already.
    }
  }

  private track(socket: WebSocket, attachment: Attachment): Visitor {
    const visitor = { ...attachment, socket, heardAt: attachment.since, recent: [] };
    this.bySocket.set(socket, visitor);
    return visitor;
  }

  private remember({ socket, since, admitted, key, challenge }: Visitor): void {
    socket.serializeAttachment({ since, admitted, key, challenge } satisfies Attachment);
  }
}
