export interface Store<State> {
  subscribe(listener: () => void): () => void;
  getState(): State;
  /** Tells the listeners, unless nothing differs. Parts that are equal keep their identity. */
  publish(next: State): void;
}

export function createStore<State extends object>(initial: State): Store<State> {
  let state = initial;
  const listeners = new Set<() => void>();
  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    getState: () => state,
    publish(next) {
      const merged = { ...state };
      let changed = false;
      for (const part in next) {
        if (isEqual(state[part], next[part])) continue;
        merged[part] = next[part];
        changed = true;
      }
      if (!changed) return;
      state = merged;
      for (const listener of listeners) listener();
    },
  };
}

function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
