import * as v from 'valibot';

/** Storage comes through a function, because in a sandboxed frame even naming `localStorage` can throw. */
export type StorageSource = () => Pick<Storage, 'getItem' | 'setItem'>;

/** The JSON under a key, or null if there is none that fits. A first visit throws nothing, since that slows the opening. */
export function readStored<Schema extends v.GenericSchema>(storage: StorageSource, key: string, schema: Schema) {
  try {
    const result = v.safeParse(schema, JSON.parse(String(storage().getItem(key))));
    return result.success ? result.output : null;
  } catch {
    return null;
  }
}

export function writeStored(storage: StorageSource, key: string, contents: object): void {
  const text = JSON.stringify(contents, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  try {
    storage().setItem(key, text);
  } catch {
    // Play goes on without storage. What was to be stored then lasts only as long as the page.
  }
}
