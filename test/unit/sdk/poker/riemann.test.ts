import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { formatAction, sameAction } from '../../../../src/sdk/poker/action.ts';
import {
  act,
  findDeviation,
  IllegalActionError,
  RIEMANN_VERSION,
  replayHand,
  riemannAction,
  UnknownRulesError,
  viewFor,
} from '../../../../src/sdk/poker/index.ts';
import { dieOf, plainDraw } from '../../../../src/sdk/poker/riemann/v1/holding.ts';
import { cards, dealShowing, makeDice, playOut, randomHand } from '../../../support/poker.ts';

/** What Riemann does with `holding` in the seat that is on turn after `before`. Nobody's draw changes its cards. */
function decision(holding, before, stacks = [5000, 5000]) {
  const placeholders = ['2d 3c 4c 5c 7d', '2h 3d 4d 5d 7h', '2s 3h 4h 5h 7s', '6c 8c 9c Tc Qd'];
  let hand = dealShowing(stacks, placeholders);
  for (const step of before) {
    hand = typeof step === 'number' ? act(hand, { kind: 'draw', mask: 2 ** step - 1 }) : playOut(hand, step);
  }
  const players = hand.players.with(hand.toAct, { ...hand.players[hand.toAct], cards: cards(holding) });
  return formatAction(riemannAction(viewFor({ ...hand, players }, hand.toAct)), cards(holding));
}

/** Riemann is second, the first round was checked, and the opponent drew `count`. */
const afterDraw = (count, ...more) => ['check', 'check', count, 3, ...more];

describe('the draw', () => {
  test.each([
    ['5c 6d 7h 8s 9c', 'draw'],
    ['Kc Kd Kh 4s 4c', 'draw'],
    ['Kc Kd Kh Ks 4c', 'draw 4c'],
    ['9c 9d 9h Ks 4c', 'draw 4c'],
    ['9c 9d Kh Ks 4c', 'draw 4c'],
    ['9c 9d Ac Qc 4c', 'draw Ac Qc 4c'],
    ['5c 6c 7c 8d Kc', 'draw 8d'],
    ['5c 6d 7h 8s Kc', 'draw Kc'],
    ['Jc Qd Kh As 3c', 'draw Jc Qd 3c'],
    ['3c 5d 8h Ts Qc', 'draw 3c 5d 8h Ts'],
  ])('%s: %s', (holding, expected) => {
    expect(decision(holding, ['check', 'check'])).toBe(expected);
  });

  test('without the disguise, three of a kind throws two', () => {
    expect(plainDraw(cards('9c 9d 9h Ks 4c'))).toBe(0b11000);
  });
});

describe('betting', () => {
  test('it value-bets the pot, and checks what is too weak to bet and too good to bluff', () => {
    expect(decision('Jc Jd 8h 6s 3s', ['check'])).toBe('bet 2');
    expect(decision('Ac Ad Ah 6s 3s', ['bet 4', 'call', 3, 3, 'check'])).toBe('bet 8');
    expect(decision('Jc Jd 8h 6s 3s', afterDraw(3, 'check'))).toBe('check');
  });

  test('it bluffs on a low die, for the same size, but not at a pat hand or an all-in seat', () => {
    const [low, high] = ['Qc 9d 8h 6s 3d', 'Qc 9d 8h 6s 3s'];
    expect([low, high].map((holding) => dieOf(cards(holding)))).toEqual([1, 3]);
    expect(decision(low, afterDraw(3, 'check'))).toBe('bet 2');
    expect(decision(high, afterDraw(3, 'check'))).toBe('check');
    expect(decision(low, afterDraw(0, 'check'))).toBe('check');
    expect(decision(low, ['check', 'check', 3, 3, 3, 'check'], [100, 5000, 5000])).toBe('check');
    expect(decision(low, ['check', 'check', 'check', 3, 3, 3, 'check', 'check'], [5000, 5000, 5000])).toBe('bet 2');
  });

  test('it reads the draw counts', () => {
    const twoPair = (count, action) => decision('Jc Jd 8h 8s 3s', afterDraw(count, action));
    expect([4, 3, 2, 1, 0].map((count) => twoPair(count, 'check'))).toEqual([
      'bet 2',
      'bet 2',
      'check',
      'check',
      'check',
    ]);
    expect([4, 3, 0].map((count) => twoPair(count, 'bet 2'))).toEqual(['raise', 'call', 'call']);
  });

  test('it wants a better hand for each extra opponent', () => {
    const checkedTo = (seats) => decision('7c 7d Kh 9s 3s', Array(seats - 1).fill('check'), Array(seats).fill(5000));
    expect([2, 3, 4].map(checkedTo)).toEqual(['bet 2', 'bet 2', 'check']);
  });

  test('it minds the price, counting only the chips that it can match', () => {
    const nines = (bet, stack) => decision('9c 9d Kh 6s 3s', [bet], [5000, stack]);
    expect([nines('bet 2', 5000), nines('bet 8', 5000), nines('bet 8', 200)]).toEqual(['call', 'fold', 'call']);
  });

  test('it traps on a high die, then raises', () => {
    const [low, high] = ['Kc Kd Kh 6s 3s', 'Kc Kd Kh 6s 3c'];
    expect([low, high].map((holding) => dieOf(cards(holding)))).toEqual([1, 4]);
    expect([decision(low, []), decision(high, []), decision(high, ['check', 'bet 2'])]).toEqual([
      'bet 2',
      'check',
      'raise',
    ]);
  });

  test('it never folds a flush', () => {
    const war = ['bet 8', 'raise', 'raise', 'call', 'call', 0, 0, 0, 'bet 8', 'raise', 'raise'];
    expect(decision('7c 5c 4c 3c 8c', war, [9000, 9000, 9000])).toBe('call');
  });
});

describe('its rules as a promise', () => {
  const dice = makeDice(1);
  const states = Array.from({ length: 3000 }, () => randomHand(dice).states.slice(0, -1)).flat();
  const views = states.map((state) => viewFor(state, state.toAct));

  test('every choice is legal, and none is to be away or to fold for free', () => {
    const allowed = (view) => view.legal.filter(({ kind }) => kind !== 'away' && (kind !== 'fold' || view.owed > 0));
    const isAllowed = (view, choice) => allowed(view).some((action) => sameAction(action, choice));
    expect(views.filter((view) => !isAllowed(view, riemannAction(view)))).toEqual([]);
  });

  // If this fails, old logs no longer verify. Undo the change and add a new version of the rules instead.
  test('version 1 still makes the same choices', () => {
    const choices = JSON.stringify(views.map((view) => riemannAction(view, 1)));
    expect(createHash('sha256').update(choices).digest('hex')).toMatchInlineSnapshot(
      `"5828c1215c1770b05f86a0df592e31813f34e6d5010913393b1a3658f67f003a"`,
    );
  });

  test('hands that were logged under version 1 still check out', () => {
    const logged = JSON.parse(readFileSync(new URL('../../../fixtures/riemann-v1.json', import.meta.url), 'utf8'));
    expect(logged.map(({ record, seat }) => findDeviation(replayHand(record), seat, 1))).toEqual(Array(100).fill(null));
  });

  test('a view that has been through JSON gives the same choice', () => {
    const some = views.slice(0, 500);
    expect(some.map((view) => riemannAction(JSON.parse(JSON.stringify(view))))).toEqual(
      some.map((view) => riemannAction(view)),
    );
  });

  test('a finished hand can be checked against them', () => {
    const dealt = dealShowing([900, 900], ['Kc Kd 9s 7h 3d', 'Jc Jd 8h 6s 3s']);
    const check = (...actions) => findDeviation(playOut(dealt, 'check', ...actions), 1, RIEMANN_VERSION);
    expect(check('bet 2', 'call', 'draw', 'draw 8h 6s 3s')).toBeNull();
    expect(check('bet 4')).toEqual({ at: 1, played: { kind: 'bet', size: 4 }, expected: { kind: 'bet', size: 2 } });
    expect(check('bet 2', 'call', 'draw', 'draw 3s')).toMatchObject({ at: 4 });
    expect(findDeviation(playOut(dealt, 'bet 1', 'fold'), 1)).toMatchObject({ expected: { kind: 'call' } });
  });

  test('an unknown version, or a seat that is not on turn, is refused', () => {
    expect(() => riemannAction(views[0], RIEMANN_VERSION + 1)).toThrow(UnknownRulesError);
    expect(() => riemannAction(viewFor(states[0], null))).toThrow(IllegalActionError);
  });
});
