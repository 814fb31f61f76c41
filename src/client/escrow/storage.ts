import * as v from 'valibot';

/** The version is part of each name, so one release never writes over what another has kept. */
const PREFIX = 'replay-casino/escrow/v1/';

export interface Stored<Value> {
  /** `undefined` if there is none, or it is damaged. */
  read(): Value | undefined;
  write(value: Value): void;
}

/** Text by name that outlasts the session, as `localStorage` keeps it. Any of its functions may throw. */
export interface TextStorage {
  getItem(name: string): string | null;
  setItem(name: string, text: string): void;
  keys(): string[];
}

/** One stored item. It is read afresh each time, since other tabs write it too. */
export function stored<Value>(
  storage: TextStorage,
  name: string,
  schema: v.GenericSchema<unknown, Value>,
): Stored<Value> {
  return {
    read() {
      try {
        return v.parse(schema, JSON.parse(String(storage.getItem(PREFIX + name))));
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        storage.setItem(PREFIX + name, JSON.stringify(value));
      } catch {
        throw new Error(
          'This browser will not store anything for this site, so it cannot keep a key. Nothing was sent.',
        );
      }
    },
  };
}

/** The tables at which this browser last saw a seat of its own. */
export function seatedTables(storage: TextStorage): string[] {
  const seated = v.object({ seated: v.literal(true) });
  try {
    return storage
      .keys()
      .filter((name) => name.startsWith(`${PREFIX}seat/`))
      .map((name) => name.slice(`${PREFIX}seat/`.length))
      .filter((table) => stored(storage, `seat/${table}`, seated).read());
  } catch {
    return [];
  }
}
