import { describe, expect, it } from 'vitest';
import { receiptsToCsv } from '../../../src/sdk/bank/csv.ts';
import { post } from '../../../src/sdk/bank/post.ts';
import { makeStatement, verifyStatement } from '../../../src/sdk/bank/statement.ts';
import { findReceipts } from '../../../src/web/bank/receipts/search.ts';
import { at, bankWith, storeOn } from './support.ts';

describe('CSV', () => {
  const rowWith = (id, note) => {
    const { receipts } = post(bankWith(800), { type: 'pay', id, source: 'blackjack', amount: -150, note });
    return receiptsToCsv(receipts.slice(-1));
  };

  it('has a header, and amounts that are numbers', () => {
    expect(rowWith('a', 'Say "hi", 한')).toBe(
      '\ufeffnumber,id,time (UTC),source,kind,amount,balance,supply change,note\r\n' +
        '3,"a",2026-01-01T00:00:00.000Z,Blackjack,burned,-1.50,6.50,-1.50,"Say ""hi"", 한"\r\n',
    );
  });

  it.each(['=1+1', '+1', '-1+2', '@SUM(A1)', ' =1', '＝1'])('keeps %j as text', (text) => {
    expect(rowWith(text, text).split(`"'${text}"`)).toHaveLength(3);
  });

  it('keeps text inert where a spreadsheet splits on semicolons, tabs or lines', () => {
    expect(rowWith('a', 'x;=1\t=2\n=3')).toContain(`"x;'=1\t'=2\n'=3"`);
  });
});

describe('a statement', () => {
  const { receipts, account } = at(bankWith(0), 310_000);
  const altered = (index, change) => makeStatement(receipts.with(index, { ...receipts[index], ...change }), 100);

  it('verifies as exported', () => {
    const report = verifyStatement(JSON.parse(JSON.stringify(makeStatement(receipts, account.balance))));
    expect([report.ok, report.checks.length]).toEqual([true, 5]);
  });

  it.each([
    [makeStatement(receipts.toSpliced(1, 1), 100), 'Receipt 2 is numbered 3.'],
    [altered(2, { id: 'opening' }), 'Receipt 3 repeats the id "opening".'],
    [altered(1, { amount: -700 }), 'Receipt 2 shows 0.00, and the sum is 1.00.'],
    [altered(1, { kind: 'transfer' }), 'Receipt 2 is marked transfer, not burned.'],
    [makeStatement(receipts, 900), 'The receipts sum to 1.00, and the balance is 9.00.'],
  ])('names its first fault (%#)', (statement, detail) => {
    expect(verifyStatement(statement).checks.at(-1)).toMatchObject({ ok: false, detail });
  });

  it('is refused when malformed', () => {
    expect(() => verifyStatement(altered(0, { amount: '8' }))).toThrow('"receipts.0.amount" is wrong');
  });
});

describe('search', () => {
  it('finds every word, newest first, across batches', async () => {
    const store = storeOn();
    for (let batch = 0; batch < 45; batch++) {
      const pay = (_, index) => ({
        type: 'pay',
        id: `r${100 * batch + index}`,
        source: 'memory',
        amount: 200,
        note: index ? '' : 'Round number',
      });
      await store.post(...Array.from({ length: 100 }, pay));
    }
    const ids = async (search) => (await findReceipts(store, { upTo: 4501, ...search })).map(({ id }) => id);
    expect(await ids({})).toHaveLength(4501);
    expect(await ids({ limit: 2 })).toEqual(['r4499', 'r4498']);
    expect(await ids({ query: ' NUMBER memory +2.00 2026-01-01', limit: 3 })).toEqual(['r4400', 'r4300', 'r4200']);
    expect(await ids({ query: 'round', after: 4302 })).toEqual(['r4400']);
    expect(await ids({ query: 'opening printed', limit: 26 })).toEqual(['opening']);
    expect(await ids({ query: '.*' })).toEqual([]);
  });
});
