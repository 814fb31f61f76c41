import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { BACKUP_FORMAT } from '../../../sdk/bank/statement.ts';
import { toHex } from '../../../sdk/bytes.ts';
import type { Contents } from './database.ts';

/** Writes fields in one order, so that a file that an editor has tidied keeps its checksum. */
function sortFields(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function checksumOf(contents: Contents): string {
  return toHex(sha256(utf8ToBytes(JSON.stringify(contents, sortFields))));
}

/** Version 2 is version 1 with the time of saving and a checksum. */
export function formatBackup(contents: Contents, savedAt: number): string {
  return JSON.stringify({ format: BACKUP_FORMAT, version: 2, savedAt, sha256: checksumOf(contents), contents });
}
