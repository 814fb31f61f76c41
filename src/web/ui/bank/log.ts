import * as v from 'valibot';
import { countSchema } from '../../../sdk/bank/receipt.ts';
import { parseWith } from '../../../sdk/schema.ts';
import { parseStored } from './records.ts';
import type { Slot } from './slot.ts';
import type { VaultTransaction } from './vault.ts';

/** Padded, so that the keys sort as their numbers do. The slot's bare name keys the log's length. */
const keyOf = (slot: Slot<unknown>, index: number) => `${slot.name}#${String(index).padStart(10, '0')}`;

async function lengthOf(tx: VaultTransaction, slot: Slot<unknown>): Promise<number> {
  return parseStored(countSchema, (await tx.get('logs', slot.name)) ?? 0, `length of the "${slot.name}" log`);
}

export async function appendLog(tx: VaultTransaction, slot: Slot<unknown>, entries: readonly unknown[]): Promise<void> {
  if (entries.length === 0) return;
  for (const entry of entries) parseWith(slot.entrySchema ?? v.never(), entry, `log entry for "${slot.name}"`);
  const length = await lengthOf(tx, slot);
  await Promise.all([
    tx.put('logs', slot.name, length + entries.length),
    ...entries.map((entry, index) => tx.put('logs', keyOf(slot, length + index), { version: slot.version, entry })),
  ]);
}

export async function readLog<Entry>(tx: VaultTransaction, slot: Slot<unknown, Entry>, latest: number) {
  const total = await lengthOf(tx, slot);
  const stored = await tx.range('logs', keyOf(slot, Math.max(0, total - latest)), keyOf(slot, total));
  const schema = v.array(v.object({ version: v.literal(slot.version), entry: slot.entrySchema ?? v.never() }));
  return { entries: parseStored(schema, stored, `"${slot.name}" log`).map(({ entry }) => entry as Entry), total };
}
