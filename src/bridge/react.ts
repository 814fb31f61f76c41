import { useSyncExternalStore } from 'react';
import type { Host, HostState } from './host.ts';

/**
 * A host's state, for a React component that is drawn again whenever it changes.
 *
 * @example
 * const host = connectHost(window);
 * function Balance() {
 *   const { balance, token } = useHost(host);
 *   return <p>{balance === null ? '…' : formatUnits(balance, token.decimals)}</p>;
 * }
 */
export function useHost(host: Host): HostState {
  return useSyncExternalStore(host.subscribe, host.getState, host.getState);
}
