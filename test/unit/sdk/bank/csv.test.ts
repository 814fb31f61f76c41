import { describe, expect, it } from 'vitest';
import { receiptsToCsv } from '../../../../src/sdk/bank/csv.ts';
import { post } from '../../../../src/sdk/bank/post.ts';
import { bankWith } from '../../../support/bank.ts';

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
