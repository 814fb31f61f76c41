import * as v from 'valibot';
import { type Account, type Books, parseAccount } from '../../../sdk/bank/account.ts';
import { type Hour, hourSchema, sumHours } from '../../../sdk/bank/hours.ts';
import { countSchema, type Receipt, receiptSchema } from '../../../sdk/bank/receipt.ts';
import { RuleError } from '../../../sdk/errors.ts';
import { parseWith } from '../../../sdk/schema.ts';
import { UnreadableBankError } from './errors.ts';
import type { Slot } from './slot.ts';
import type { VaultTransaction } from './vault.ts';

const ACCOUNT = 'account';

function readable<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof RuleError ? new UnreadableBankError(error.message, { cause: error }) : error;
  }
}

export function parseStored<Value>(schema: v.GenericSchema<unknown, Value>, stored: unknown, what: string): Value {
  return readable(() => parseWith(schema, stored, what));
}

/** The account, checked against the last receipt, or `undefined` if no bank has been opened. */
export async function readAccount(tx: VaultTransaction): Promise<Account | undefined> {
  const [stored, storedLast] = await Promise.all([tx.get('account', ACCOUNT), tx.last('receipts')]);
  if (stored === undefined && storedLast === undefined) return undefined;
  const account = readable(() => parseAccount(stored));
  const last = parseStored(receiptSchema, storedLast, 'last receipt');
  if (last.number !== account.receiptCount || last.balance !== account.balance) {
    throw new UnreadableBankError('Its balance does not agree with its last receipt.');
  }
  return account;
}

export async function readReceipt(tx: VaultTransaction, id: string): Promise<Receipt | undefined> {
  const stored = await tx.get('ids', id);
  if (stored === undefined) return undefined;
  const number = parseStored(countSchema, stored, `number of receipt "${id}"`);
  return parseStored(receiptSchema, await tx.get('receipts', number), `receipt ${number}`);
}

export async function readReceipts(tx: VaultTransaction, first: number, last: number): Promise<Receipt[]> {
  const stored = await tx.range('receipts', first, last);
  if (stored.length !== last - first + 1)
    throw new UnreadableBankError(`Receipts are missing from ${first} to ${last}.`);
  return stored.map((receipt, index) => parseStored(receiptSchema, receipt, `receipt ${first + index}`));
}

export async function readHours(tx: VaultTransaction): Promise<Hour[]> {
  return parseStored(v.array(hourSchema), await tx.range('hours', -Infinity, Infinity), 'hourly sums');
}

export async function readSlot<State>(tx: VaultTransaction, slot: Slot<State>): Promise<State> {
  const stored = await tx.get('slots', slot.name);
  if (stored === undefined) return slot.initial;
  const schema = v.object({ version: v.literal(slot.version), state: slot.schema });
  return parseStored(schema, stored, `saved game "${slot.name}"`).state as State;
}

export function writeSlot<State>(tx: VaultTransaction, slot: Slot<State>, state: State): Promise<unknown> {
  if (state === slot.initial) return tx.delete('slots', slot.name);
  // Checked on the way in too, so that a page's mistake fails its own move and cannot spoil the bank.
  parseWith(slot.schema, state, `state for "${slot.name}"`);
  return tx.put('slots', slot.name, { version: slot.version, state });
}

/** Stores the account, its new receipts and their hourly sums. The work does not grow with the receipts before them. */
export async function writeBooks(tx: VaultTransaction, { account, receipts }: Books): Promise<void> {
  const last = receipts.length > 0 ? await tx.last('hours') : undefined;
  const hours = sumHours(receipts, parseStored(v.optional(hourSchema), last, 'hourly sum'));
  await Promise.all([
    tx.put('account', ACCOUNT, account),
    ...receipts.map((receipt) => tx.put('receipts', receipt.number, receipt)),
    ...receipts.map((receipt) => tx.put('ids', receipt.id, receipt.number)),
    ...hours.map((hour) => tx.put('hours', hour.hour, hour)),
  ]);
}
