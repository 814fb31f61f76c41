import { type Receipt, SOURCE_NAMES } from '../../../sdk/bank/receipt.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { bookingOf, formatTime, resultOf, SOURCE_LABELS } from '../words.ts';

/** A word, or a whole number, amount, time of day or date with its sign. */
const TOKEN = /[\p{L}\p{M}]+|[#+-]?\p{Nd}+(?:[.,:/-]\p{Nd}+)*/gu;

function tokensOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('−', '-');
  return plain.replace(/(\d),(\d\d)(?!\d)/g, '$1.$2').match(TOKEN) ?? [];
}

const unsigned = (token: string) => token.replace(/^[#+-]/, '');
const shapeOf = (token: string) => unsigned(token).replace(/\p{Nd}+/gu, '0');
const isNumber = (token: string) => /\p{Nd}/u.test(token);

/** A word matches by its start. A number must match whole, so that 3 finds 3 and 3.00 but neither 13 nor 3.50. */
function matches(asked: string, token: string): boolean {
  if (!isNumber(asked)) return token.startsWith(asked);
  const shown = asked === unsigned(asked) ? unsigned(token) : token;
  return shown === asked || ['.00', '00', '0'].some((zeros) => shown.includes('.') && shown === asked + zeros);
}

/** Everything that a receipt's row shows, cell by cell, and its UTC date and source as the exports give them. */
function cellsOf(receipt: Receipt): string[][] {
  const { number, time, source, note, amount, balance } = receipt;
  const signed = `${amount > 0 ? '+' : ''}${formatJbits(amount)}`;
  const shown = [formatTime(time), SOURCE_LABELS[source], note, resultOf(receipt), bookingOf(receipt)];
  const exported = [new Date(time).toISOString().slice(0, 10), SOURCE_NAMES[source]];
  return [...shown, `#${number}`, signed, formatJbits(balance), ...exported].map(tokensOf);
}

/**
 * Where a cell has a number next to a word, as in "Round 3" or "Dec 25", a number of that shape that is typed next to
 * the word must be in that cell. Otherwise "Round 3" would find every round that was played on the third of a month.
 */
function keepsPair(cells: string[][], first: string, second: string): boolean {
  if (isNumber(first) === isNumber(second)) return true;
  const [word, number, step] = isNumber(first) ? [second, first, -1] : [first, second, 1];
  const paired = cells.filter((cell) =>
    cell.some((token, index) => matches(word, token) && shapeOf(cell[index + step] ?? '') === shapeOf(number)),
  );
  return paired.length === 0 || paired.flat().some((token) => matches(number, token));
}

/** A test for the receipts whose rows show every word and number of the query, or whose id is the query. */
export function matcher(query: string): (receipt: Receipt) => boolean {
  const whole = query.trim();
  if (whole === '') return () => true;
  const asked = tokensOf(whole);
  const isPartOfId = /[a-z]:\S/i.test(whole);
  return (receipt) => {
    if (isPartOfId ? receipt.id.includes(whole) : receipt.id === whole) return true;
    if (isPartOfId || asked.length === 0) return false;
    const cells = cellsOf(receipt);
    return asked.every(
      (token, index) =>
        cells.some((cell) => cell.some((shown) => matches(token, shown))) &&
        (index === 0 || keepsPair(cells, asked[index - 1], token)),
    );
  };
}
