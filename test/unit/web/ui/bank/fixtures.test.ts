import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { closePosition } from '../../../../../src/sdk/bank/index.ts';
import { QUIZ_SLOT } from '../../../../../src/sdk/bank/quiz.ts';
import { verifyStatement } from '../../../../../src/sdk/bank/statement.ts';
import { readFed } from '../../../../../src/web/bank/fed/read-fed.ts';
import { memoryDatabase } from '../../../../../src/web/ui/bank/memory-database.ts';
import { readReceipts } from '../../../../../src/web/ui/bank/records.ts';
import { storeOn } from '../../../../support/bank.ts';

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8'));

describe('version 1', () => {
  it('of the stored bank opens, and play goes on from it', async () => {
    const { contents } = fixture('bank-v1');
    const database = memoryDatabase();
    await database.transaction('readwrite', async (tx) => {
      for (const [store, records] of Object.entries(contents))
        for (const record of records) await tx.put(store, ...record);
    });
    const store = storeOn(async () => database, { now: 1_767_232_528_187, steady: 0 });
    await store.watch(QUIZ_SLOT);
    expect(store.snapshot().account).toMatchObject({ balance: 898, receiptCount: 32 });
    expect(store.snapshot().slots.get(QUIZ_SLOT.name).stamps).not.toEqual([]);
    expect((await store.log({ name: 'example', version: 1, entrySchema: v.string() })).entries).toEqual([
      'first',
      'second',
    ]);
    expect(await store.read((tx) => readReceipts(tx, 1, 32))).toEqual(fixture('bank-statement-v1').receipts);

    await store.post(
      { type: 'pay', id: 'opening', source: 'opening', amount: 800 },
      { type: 'settle', id: 'cash-out', source: 'table', pocket: 'step-35', amount: 500 },
    );
    await store.operate((books, feed) => closePosition(books, 'step-38', feed));
    expect((await store.read((tx) => readFed(tx, 24))).report).toMatchObject({
      held: { balance: 898 + 500 + 585, inPlay: 0, reserve: 19 },
      discrepancy: 0,
    });
  });

  it('of the exported statement verifies', () => {
    expect(verifyStatement(fixture('bank-statement-v1')).ok).toBe(true);
  });
});
