import { describe, expect, it } from 'vitest';
import { makeStatement, verifyStatement } from '../../../../src/sdk/bank/statement.ts';
import { at, bankWith } from '../../../support/bank.ts';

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
