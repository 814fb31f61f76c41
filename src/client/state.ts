import type { WritableAtom } from 'nanostores';

/** Changes several fields of a store in one step. Its listeners are called only if a field has a new value. */
export function update<State extends object>(store: WritableAtom<State>, changes: Partial<NoInfer<State>>): void {
  const state = store.get();
  if (Object.entries(changes).some(([key, value]) => state[key as keyof State] !== value)) {
    store.set({ ...state, ...changes });
  }
}
