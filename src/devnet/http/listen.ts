import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Something that is listening on loopback. */
export interface Running {
  /** The origin, with no slash at the end. */
  readonly url: string;
  stop(): Promise<void>;
}

export class PortUnavailableError extends Error {
  override name = 'PortUnavailableError';
}

/** Serves HTTP on loopback. Port 0 takes any free port; `purpose` names the server if its port cannot be had. */
export async function listen(purpose: string, port: number, handler?: RequestListener): Promise<Running> {
  const server = createServer(handler).listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const why = code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${message})`;
    throw new PortUnavailableError(`Port ${port}, for ${purpose}, ${why}.`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Throws `PortUnavailableError` unless the port is free. */
export async function assertPortFree(purpose: string, port: number): Promise<void> {
  await (await listen(purpose, port)).stop();
}
