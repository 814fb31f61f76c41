import { expect, test } from 'vitest';
import { compareShares, countThrows, drawQuestion } from '../../../../src/sdk/poker/draw-chances.ts';
import { evaluateHand } from '../../../../src/sdk/poker/evaluate.ts';
import { binomial } from '../../../../src/sdk/rank/combination.ts';
import { cards, dealShowing, makeDice, playOut, randomHand } from '../../../support/poker.ts';

const first = dealShowing([900, 900], ['Ah Kh 9h 4h 3c', 'Qc Qd 7h 6s 5d'], '8c 2h Jd Ts');
const last = playOut(first, 'check', 'check', 'draw 3c', 'draw 7h 6s 5d', 'check', 'check');

test('a flush draw against queens wins with the hearts, aces and kings that the other seat never held', () => {
  const question = drawQuestion(first, last, 0);
  expect(question).toMatchObject({ thrown: 0b10000, rival: { seat: 1, cards: cards('Qc Qd 2h Jd Ts') } });
  const counts = countThrows(question);
  // Nine hearts less the 7 and the 2, three aces and three kings, out of 51 - 5 - 8 cards.
  expect(counts.find(({ mask }) => mask === 0b10000)).toEqual({ mask: 0b10000, draws: 38, wins: 13, ties: 0 });
  expect(counts.reduce((sum, { draws }) => sum + draws, 0)).toBe(binomial(43, 5));
});

test('the question does not depend on the order of the cards that nobody saw', () => {
  const reversed = (hand) => ({ ...hand, deck: [...hand.deck.slice(0, 14), ...hand.deck.slice(14).reverse()] });
  expect(drawQuestion(reversed(first), reversed(last), 0)).toEqual(drawQuestion(first, last, 0));
});

test('a seat that folded before the draw threw nothing, and a seat left alone has no rival', () => {
  const folded = playOut(first, 'fold');
  expect(drawQuestion(first, folded, 0)).toMatchObject({ thrown: null, rival: { cards: cards('Qc Qd 7h 6s 5d') } });
  expect(drawQuestion(first, folded, 1)).toBeNull();
});

test('among throws that are as good, the smallest comes first, and a tie is better than a loss', () => {
  const question = { dealt: cards('As Ks Qs Js Ts'), rival: { cards: cards('Ah Kh Qh Jh Th') } };
  const [best, next] = countThrows({ ...question, pool: cards('2d 3d 4d 5c 7c 8c') });
  expect([best, next.mask]).toEqual([{ mask: 0, draws: 1, wins: 0, ties: 1 }, 1]);
});

const subsets = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

test('the counts are those of brute force against every other hand, for each throw of random hands', () => {
  const dice = makeDice(18);
  const seen = { hands: 0, wins: 0, ties: 0 };
  while (seen.hands < 12) {
    const { hand, states } = randomHand(dice, { stacks: [900, 900, 900, 900, 900] });
    const others = hand.players.slice(1);
    const taken = new Set(states.flatMap(({ players }) => players.slice(1).flatMap((player) => player.cards)));
    const dealt = states[0].players[0].cards;
    const pool = hand.deck.filter((card) => !taken.has(card) && !dealt.includes(card));
    const rivals = others.filter(({ folded }) => !folded).map((player) => evaluateHand(player.cards).strength);
    // Brute force is slow, so it takes the hands in which the others drew many cards.
    if (rivals.length === 0 || pool.length > 17) continue;

    const counts = countThrows(drawQuestion(states[0], hand, 0));
    expect(new Set(counts.map(({ mask }) => mask)).size).toBe(32);
    for (const count of counts) {
      const kept = dealt.filter((_, position) => !(count.mask & (1 << position)));
      const ends = subsets(pool, 5 - kept.length).map((drawn) => evaluateHand([...kept, ...drawn]).strength);
      const wins = ends.filter((own) => rivals.every((rival) => own > rival)).length;
      const ties = ends.filter((own) => rivals.every((rival) => own >= rival)).length - wins;
      expect(count).toEqual({ mask: count.mask, draws: ends.length, wins, ties });
      expect(counts[0].wins / counts[0].draws).toBeGreaterThanOrEqual(wins / ends.length);
      expect(compareShares(counts[0], count)).toBeGreaterThanOrEqual(0);
      seen.wins += wins;
      seen.ties += ties;
    }
    seen.hands++;
  }
  expect(Math.min(seen.wins, seen.ties)).toBeGreaterThan(0);
});
