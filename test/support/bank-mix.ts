import { closePosition, MAX_POSITIONS, openPosition } from '../../src/sdk/bank/market.ts';
import { answerPrompt, nextPrompt, QUIZ_SLOT } from '../../src/sdk/bank/quiz.ts';
import { seededRandom } from '../../src/studies/random.ts';

/**
 * Plays a random mix of every flow through a store, moving its clock, and keeps its own score: the net result of each
 * game, worked out without the receipts.
 */
export async function playMix(store, clock, seed, steps) {
  const { below } = seededRandom(seed, 'mix');
  const results = { table: 0, blackjack: 0, 'solo-poker': 0, 'blackjack-information': 0, memory: 0 };
  const open = [];

  const stake = (source, note) => async (id, amount) => {
    await store.post({ type: 'stake', id: `${id}:in`, source, pocket: id, amount, note });
    open.push({ id, source, amount });
  };
  async function settle() {
    if (open.length === 0) return;
    const [{ id, source, amount: cost }] = open.splice(below(open.length), 1);
    const amount = [0, 0, cost, 2 * cost, below(3 * cost)][below(5)];
    await store.post(
      { type: 'revalue', pocket: id, amount: below(2 * cost) },
      { type: 'settle', id: `${id}:out`, source, pocket: id, amount, note: source === 'table' ? 'Cash-out' : 'Return' },
    );
    results[source] += amount - cost;
  }
  async function buyOdds(id, amount) {
    const price = Math.min(amount, 100);
    await store.post({ type: 'pay', id, source: 'blackjack-information', amount: -price, note: 'Odds view' });
    results['blackjack-information'] -= price;
  }
  async function answer() {
    const { prompt } = await store.transact(QUIZ_SLOT, (quiz) => ({ state: nextPrompt(quiz, below) }));
    const chosen = below(3) ? prompt.pair : null;
    const after = await store.transact(QUIZ_SLOT, (quiz) => answerPrompt(quiz, prompt.number, chosen, clock.now));
    results.memory += after.prompt.attempt.paid;
  }
  const trade = (id, stake) =>
    store.operate((books, feed) =>
      books.account.positions.length === MAX_POSITIONS
        ? books
        : openPosition(books, { id, stake, side: below(2) ? 'long' : 'short', reserved: below(2) === 0 }, feed),
    );
  const close = () =>
    store.operate((books, feed) =>
      books.account.positions.reduce((rest, { id }) => closePosition(rest, id, feed), books),
    );

  const spending = [
    stake('table', 'Buy-in'),
    stake('blackjack', 'Stake'),
    stake('solo-poker', 'Stake'),
    buyOdds,
    trade,
    trade,
  ];
  const others = [settle, settle, settle, settle, answer, close, close, close];
  for (let step = 0; step < steps; step++) {
    clock.now += below(8) === 0 ? below(7_200_000) : below(5000);
    await store.post();
    const { balance } = store.snapshot().account;
    const actions = balance > 0 ? [...spending, ...others] : others;
    await actions[below(actions.length)](`step-${step}`, 1 + below(Math.max(1, Math.min(balance, 500))));
  }
  return results;
}
