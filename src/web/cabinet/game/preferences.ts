import * as v from 'valibot';
import type { StorageSource } from '../../../bridge/journal.ts';

const KEY = 'replay-casino/cabinet';

const storedSchema = v.object({ version: v.literal(1), sound: v.boolean(), turbo: v.boolean() });

export interface Preferences {
  readonly sound: boolean;
  readonly turbo: boolean;
}

export function loadPreferences(storage: StorageSource): Preferences {
  try {
    const { sound, turbo } = v.parse(storedSchema, JSON.parse(String(storage().getItem(KEY))));
    return { sound, turbo };
  } catch {
    return { sound: false, turbo: false };
  }
}

export function savePreferences(storage: StorageSource, { sound, turbo }: Preferences): void {
  try {
    storage().setItem(KEY, JSON.stringify({ version: 1, sound, turbo }));
  } catch {
    // Without storage the switches still hold until the page is closed.
  }
}
