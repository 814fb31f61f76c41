import ReconnectingWebSocket from 'partysocket/ws';
import { CLOSE_FINAL, PING, PING_EVERY, PONG } from '../protocol/messages.ts';

const PONG_WITHIN = 8_000;

export interface SocketEvents {
  opened(): void;
  received(text: string): void;
  /** After a `final` close there is no further attempt. */
  closed(final: boolean): void;
}

export interface TableSocket {
  /** Text that is sent while the socket is down is dropped. A session repeats what matters when it opens again. */
  send(text: string): void;
  /** No event follows. */
  close(): void;
}

export type OpenSocket = (url: string, events: SocketEvents) => TableSocket;

interface SocketDeps {
  /** The browser's class, or in Node that of the `ws` package. */
  readonly WebSocket: unknown;
  /** Fires `offline` when the device loses its network, as a window does. */
  readonly network?: EventTarget;
}

/** Opens sockets that reconnect by themselves, and that ping to notice a connection which has died without closing. */
export function reconnectingSockets({ WebSocket, network }: SocketDeps): OpenSocket {
  return (url, events) => {
    const socket = new ReconnectingWebSocket(url, [], {
      WebSocket,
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
    network?.addEventListener('offline', ping);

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
      send: (text) => void socket.send(text),
      close() {
        clearInterval(pings);
        clearTimeout(overdue);
        network?.removeEventListener('offline', ping);
        socket.onmessage = null;
        socket.onclose = null;
        socket.close();
      },
    };
  };
}
