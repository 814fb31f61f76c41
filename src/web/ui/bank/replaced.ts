// A restore keeps the bank that it replaces. Kept banks lie in the same database, so one transaction does both.
import * as v from 'valibot';
import { holdings } from '../../../sdk/bank/account.ts';
import { timeSchema } from '../../../sdk/bank/receipt.ts';
import { RuleError } from '../../../sdk/errors.ts';
import { countSchema } from '../../../sdk/schema.ts';
import { type BankTransaction, type Contents, contentsSchema, OBJECT_STORES, putContents } from './database.ts';
import { parseStored, readAccount } from './records.ts';

const INDEX = 'kept';
const keyOf = (id: number) => `${INDEX}:${id}`;

const keptSchema = v.object({
  id: countSchema,
  replacedAt: timeSchema,
  holdings: countSchema,
  receiptCount: countSchema,
});
const indexSchema = v.object({ version: v.literal(1), restores: countSchema, banks: v.array(keptSchema) });

/** What is shown of a bank that a restore replaced. */
export type KeptBank = v.InferOutput<typeof keptSchema>;

/** The kept banks, newest first, and how many restores there have ever been. */
export async function readKeptIndex(tx: BankTransaction): Promise<v.InferOutput<typeof indexSchema>> {
  const stored = (await tx.get('account', INDEX)) ?? { version: 1, restores: 0, banks: [] };
  return parseStored(indexSchema, stored, 'list of replaced banks');
}

export async function readKeptBank(tx: BankTransaction, id: number): Promise<Contents> {
  const stored = await tx.get('account', keyOf(id));
  if (stored === undefined) throw new RuleError('That bank is no longer kept here.');
  return parseStored(contentsSchema, stored, 'replaced bank');
}

/** Leaves out the kept banks, which belong to this browser and not to the bank. */
function withoutKeptBanks(contents: Contents): Contents {
  return { ...contents, account: contents.account.filter(([key]) => !String(key).startsWith(INDEX)) };
}

export async function readContents(tx: BankTransaction): Promise<Contents> {
  const stores = await Promise.all(OBJECT_STORES.map(async (store) => [store, await tx.entries(store)]));
  return withoutKeptBanks(Object.fromEntries(stores));
}

export async function deleteKeptBank(tx: BankTransaction, id: number): Promise<void> {
  const index = await readKeptIndex(tx);
  await tx.put('account', INDEX, { ...index, banks: index.banks.filter((bank) => bank.id !== id) });
  await tx.delete('account', keyOf(id));
}

/** Puts `contents` in the place of the bank, and keeps the old one. `from` is the kept bank that it came from, if any. */
export async function replaceBank(tx: BankTransaction, contents: Contents, now: number, from?: number): Promise<void> {
  const [old, account, index] = await Promise.all([readContents(tx), readAccount(tx), readKeptIndex(tx)]);
  const id = index.restores + 1;
  const kept = { id, replacedAt: now, holdings: account ? holdings(account) : 0, receiptCount: old.receipts.length };
  await Promise.all([
    ...OBJECT_STORES.filter((store) => store !== 'account').map((store) => tx.clear(store)),
    ...old.account.map(([key]) => tx.delete('account', String(key))),
    putContents(tx, withoutKeptBanks(contents)),
    tx.put('account', keyOf(id), old),
    tx.put('account', INDEX, {
      ...index,
      restores: id,
      banks: [kept, ...index.banks.filter((bank) => bank.id !== from)],
    }),
    from !== undefined && tx.delete('account', keyOf(from)),
  ]);
}
