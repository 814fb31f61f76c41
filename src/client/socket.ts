import ReconnectingWebSocket from 'partysocket/ws';
import { CLOSE_FINAL, PING, PING_EVERY, PONG } from '../protocol/messages.ts';

const PONG_WITHIN = 8_000;

export interface SocketEvents {
  opened(): void;
  received(text: string): void;
  /** After a `final` close there is no further attempt. */
  closed(final: boolean): void;
}

export interface TableSocket<Message> {
  /** Dropped while the socket is down: what matters is sent again when it opens. */
  send(message: Message): void;
  reconnect(): void;
  close(): void;
}

/** A socket that reconnects by itself, and notices a line that has gone dead without closing. */
export function openSocket<Message>(url: string, events: SocketEvents): TableSocket<Message> {
  const socket = new ReconnectingWebSocket(url, [], {
    minReconnectionDelay: 400,
    maxReconnectionDelay: 4_000,
    connectionTimeout: 10_000,
    maxEnqueuedMessages: 0,
    shouldReconnectOnClose: ({ code }) => code !== CLOSE_FINAL,
  });
  let overdue: ReturnType<typeof setTimeout> | undefined;

  function ping() {
    clearTimeout(overdue);
    if (socket.readyState !== socket.OPEN) return;
    socket.send(PING);
    overdue = setTimeout(() => socket.reconnect(), PONG_WITHIN);
  }
  const pings = setInterval(ping, PING_EVERY);
  addEventListener('offline', ping);

  socket.onopen = () => events.opened();
  socket.onmessage = ({ data }) => {
    clearTimeout(overdue);
    if (data !== PONG) events.received(String(data));
  };
  socket.onclose = ({ code }) => {
    clearTimeout(overdue);
    events.closed(code === CLOSE_FINAL);
  };

  return {
    send: (message) => void socket.send(JSON.stringify(message)),
    reconnect: () => socket.reconnect(),
    close() {
      clearInterval(pings);
      clearTimeout(overdue);
      removeEventListener('offline', ping);
      socket.onclose = null;
      socket.close();
    },
  };
}
