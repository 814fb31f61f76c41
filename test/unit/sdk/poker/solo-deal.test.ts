import { expect, test } from 'vitest';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { BuyInError } from '../../../../src/sdk/poker/errors.ts';
import { dealSolo, moveSolo, openSolo, soloView, soloWakeAt, tickSolo } from '../../../../src/sdk/poker/solo-table.ts';

const deal = (balance, table = openSolo(0)) => dealSolo(table, { balance, salt: toWord(1), word: toWord(2) }, 0).table;

function foldOut(table) {
  if (!table.turn) return table;
  const due = soloWakeAt(table);
  return foldOut((due === null ? moveSolo(table, 'fold', 0) : tickSolo(table, due)).table);
}

test('the house covers the bank, up to 100 jbits', () => {
  const behind = (table) => [0, 1].map((seat) => soloView(table).play.hand.players[seat].stack);
  expect(behind(deal(1234))).toEqual([1134, 1134]);
  expect(behind(deal(50_000))).toEqual([9900, 9900]);
  expect(() => deal(99)).toThrow(BuyInError);
});

test('the button starts with the player and alternates', () => {
  const first = deal(500);
  const second = deal(500, foldOut(first));
  const third = deal(500, foldOut(second));
  expect([first, second, third].map(({ play }) => play.button)).toEqual([0, 1, 0]);
});
