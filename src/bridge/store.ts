import { dequal } from 'dequal/lite';
import { atom } from 'nanostores';
import type { HostState } from './host.ts';

/** Holds a host's state, and tells its listeners only of real changes. */
export function createHostStore(initial: HostState) {
  const store = atom(initial);
  return {
    subscribe: store.listen,
    getState: store.get,
    /** A part that is equal to the one before it keeps its identity, so that a page can compare parts with `===`. */
    publish(next: HostState) {
      const state = store.get();
      const changed = Object.entries(next).filter(([part, value]) => !dequal(state[part as keyof HostState], value));
      if (changed.length > 0) store.set({ ...state, ...Object.fromEntries(changed) });
    },
  };
}
