import { openBank, passTime } from '../../src/sdk/bank/pass-time.ts';
import { post } from '../../src/sdk/bank/post.ts';
import { toWord } from '../../src/sdk/bytes.ts';
import { memoryDatabase } from '../../src/web/ui/bank/memory-database.ts';
import { BankStore } from '../../src/web/ui/bank/store.ts';

export const START = Date.UTC(2026, 0, 1);
export const SEED = toWord(51);
export const SECOND = 1000;
export const DAY = 86_400_000;

/** An index that makes the given moves, one a second from START, and then stands still. */
export function scripted(...moves) {
  return { name: 'Scripted', simulated: true, tickMs: SECOND, move: (tick) => moves[tick - START / SECOND - 1] ?? 0 };
}

export function bankWith(balance) {
  return post(openBank(START, SEED), { type: 'pay', id: 'set-up', source: 'blackjack', amount: balance - 800 });
}

/** The bank when the device's clock reads `ms` after START. */
export function at(books, ms, { feed = scripted(), awake = 0 } = {}) {
  return passTime(books, { now: START + ms, awake }, feed);
}

/** A store on a clock that the test moves. */
export function storeOn(openDatabase = async () => memoryDatabase(), clock = { now: START, steady: 0 }) {
  return new BankStore({
    openDatabase,
    now: () => clock.now,
    steady: () => clock.steady,
    randomWord: () => SEED,
    notifyOtherTabs() {},
  });
}
