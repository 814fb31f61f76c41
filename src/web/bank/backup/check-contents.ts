import { dequal } from 'dequal';
import { claimsSlot } from '../../../client/play/claims.ts';
import type { Account } from '../../../sdk/bank/account.ts';
import { sumHours } from '../../../sdk/bank/hours.ts';
import { QUIZ_SLOT } from '../../../sdk/bank/quiz.ts';
import type { Receipt } from '../../../sdk/bank/receipt.ts';
import { assertAddsUp } from '../../../sdk/bank/statement.ts';
import { MalformedInputError } from '../../../sdk/errors.ts';
import { soloSlot as blackjackSlot } from '../../blackjack/solo-slot.ts';
import { soloSlot as pokerSlot } from '../../poker/solo-store.ts';
import { type BankTransaction, type Contents, putContents } from '../../ui/bank/database.ts';
import { UnreadableBankError } from '../../ui/bank/errors.ts';
import { memoryDatabase } from '../../ui/bank/memory-database.ts';
import { readAccount, readHours, readLog, readReceipts, readSlot } from '../../ui/bank/records.ts';
import type { Slot } from '../../ui/bank/slot.ts';
import { readFed } from '../fed/read-fed.ts';
import { orderSlot } from '../market/order-slot.ts';

const SLOTS: Slot<unknown>[] = [QUIZ_SLOT, claimsSlot, pokerSlot, blackjackSlot, orderSlot];

async function readEverything(tx: BankTransaction): Promise<{ account: Account; lastReceipt: Receipt }> {
  const account = await readAccount(tx);
  if (!account) throw new UnreadableBankError('It holds no account.');
  const receipts = await readReceipts(tx, 1, account.receiptCount);
  assertAddsUp(receipts, account.balance);
  const numbers = new Map(await tx.entries('ids'));
  const unlisted = receipts.find(({ id, number }) => numbers.get(id) !== number);
  if (unlisted) throw new UnreadableBankError(`Receipt ${unlisted.number} is missing from its list of ids.`);
  if (!dequal(await readHours(tx), sumHours(receipts)) || (await readFed(tx, 1))?.report.discrepancy !== 0) {
    throw new UnreadableBankError('Its totals do not agree with its receipts.');
  }
  for (const slot of SLOTS) {
    await readSlot(tx, slot);
    const { entries, total } = await readLog(tx, slot, Infinity);
    if (entries.length !== total) throw new UnreadableBankError(`Rounds are missing from the "${slot.name}" log.`);
  }
  return { account, lastReceipt: receipts[receipts.length - 1] };
}

/** Opens a copy of a bank in memory and reads it as the pages would, so that no restore leaves a bank unreadable. */
export async function checkContents(contents: Contents): ReturnType<typeof readEverything> {
  const copy = memoryDatabase();
  await copy.transaction('readwrite', (tx) => putContents(tx, contents));
  return copy.transaction('readonly', readEverything).catch((error: Error) => {
    throw new MalformedInputError(`The bank in this file is damaged. ${error.message}`);
  });
}
