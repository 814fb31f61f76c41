import { DAY_MS, NEW_QUIZ, nextPrompt, QUIZ_SLOT, type Quiz } from '../../../sdk/bank/quiz.ts';
import { rebuildBank } from '../../../sdk/bank/rebuild.ts';
import type { Receipt, Source } from '../../../sdk/bank/receipt.ts';
import { assertAddsUp, parseStatement } from '../../../sdk/bank/statement.ts';
import type { Hex } from '../../../sdk/bytes.ts';
import { MalformedInputError } from '../../../sdk/errors.ts';
import { openSolo } from '../../../sdk/poker/solo.ts';
import { soloSlot } from '../../poker/solo-store.ts';
import type { Contents } from '../../ui/bank/database.ts';
import { memoryDatabase } from '../../ui/bank/memory-database.ts';
import { writeBooks, writeSlot } from '../../ui/bank/records.ts';
import { randomBelow } from '../memory/random-below.ts';

/** The number of a game's last prompt or hand, which its receipts have in their ids, such as `memory:7`. */
function lastNumber(receipts: readonly Receipt[], source: Source): number {
  const numberIn = ({ id }: Receipt) => (id.startsWith(`${source}:`) && Number.parseInt(id.split(':')[1], 10)) || 0;
  return receipts.reduce((last, receipt) => Math.max(last, numberIn(receipt)), 0);
}

function quizAfter(receipts: readonly Receipt[], now: number): Quiz {
  const day = Math.floor(now / DAY_MS);
  const cents = receipts
    .filter(({ source, time }) => source === 'memory' && Math.floor(time / DAY_MS) === day)
    .reduce((sum, { amount }) => sum + amount, 0);
  const { prompt, bag } = nextPrompt(NEW_QUIZ, randomBelow);
  const number = lastNumber(receipts, 'memory') + 1;
  return { ...NEW_QUIZ, bag, prompt: prompt && { ...prompt, number }, earnings: [{ day, cents }] };
}

/** The stored form of the bank that a statement describes. */
export async function contentsOfStatement(input: unknown, now: number, seed: Hex): Promise<Contents> {
  const { receipts, balance } = parseStatement(input);
  if (receipts.length === 0) throw new MalformedInputError('The statement has no receipts.');
  assertAddsUp(receipts, balance);
  const database = memoryDatabase();
  await database.transaction('readwrite', async (tx) => {
    await writeBooks(tx, rebuildBank(receipts, now, seed));
    // A move whose id already has a receipt does nothing, so the games must go on counting from where they were.
    await writeSlot(tx, QUIZ_SLOT, quizAfter(receipts, now));
    await writeSlot(tx, soloSlot, { ...openSolo(now), round: lastNumber(receipts, 'solo-poker') });
  });
  return database.contents();
}
