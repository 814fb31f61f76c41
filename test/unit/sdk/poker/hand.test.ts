import { describe, expect, test } from 'vitest';
import { InvalidDeckError, unrankDeck } from '../../../../src/sdk/cards/index.ts';
import { formatAction } from '../../../../src/sdk/poker/action.ts';
import {
  act,
  dealHand,
  IllegalActionError,
  InvalidDealError,
  legalActions,
  viewFor,
} from '../../../../src/sdk/poker/index.ts';
import { addFlows } from '../../../../src/sdk/poker/pots.ts';
import { cards, dealShowing, playOut } from '../../../support/poker.ts';

const ACES = 'Ac Ad 9h 7s 3c';
const KINGS = 'Kc Kd 9s 7h 3d';
const QUEENS = 'Qc Qd 9d 7c 3h';
const deal = (...stacks) => dealShowing(stacks, [ACES, KINGS, QUEENS]);
const options = (hand) => legalActions(hand).map((action) => formatAction(action, []));

describe('cases that other engines have got wrong', () => {
  test('a short all-in seat still wins the main pot while two others play on', () => {
    const hand = playOut(
      deal(250, 5000, 5000),
      'bet 2',
      'call',
      'raise',
      'call',
      'draw',
      'draw',
      'draw',
      'bet 8',
      'call',
    );
    expect(hand.outcome.pots).toMatchObject([
      { amount: 750, winners: [0] },
      { amount: 2000, eligible: [1, 2], winners: [1] },
    ]);
    expect(hand.outcome.stacks).toEqual([750, 5750, 3750, null, null]);
  });

  test('a called heads-up all-in still reaches the draw and the showdown', () => {
    const called = playOut(dealShowing([500, 900], [ACES, KINGS], 'Kh'), 'bet 4', 'call');
    expect(called).toMatchObject({ phase: 'draw', toAct: 0 });
    const { outcome } = playOut(called, 'draw', 'draw 3d');
    expect(outcome).toMatchObject({ showdown: true, stacks: [0, 1400, null, null, null] });
  });

  test('a seat with 9 jbits facing a bet of 8 may raise all in', () => {
    const hand = playOut(deal(5000, 1000), 'bet 8', 'raise');
    expect(hand.moves[1]).toMatchObject({ paid: 900, allIn: true });
    expect(viewFor(hand, 0)).toMatchObject({ owed: 100, raises: 0 });
  });

  test('after a full all-in raise, a call and a short all-in, the caller may not raise', () => {
    const dealt = dealShowing([5000, 500, 5000, 600], [ACES, KINGS, QUEENS, 'Jc Jd 9c 7d 3s']);
    const shortAllIn = playOut(dealt, 'bet 2', 'raise', 'call', 'raise');
    expect(options(shortAllIn)).toContain('raise');
    const hand = playOut(shortAllIn, 'call');
    expect(hand.toAct).toBe(2);
    expect(options(hand)).toEqual(['call', 'fold', 'away']);
  });

  test('5 cents among three winners go 2, 2, 1', () => {
    const flows = [0, 1, 2, 3, 4].map(() => [0, 0, 0, 0, 0]);
    addFlows(flows, [5, 5, 0, 5, 5], [3, 4, 0], [3, 4, 0, 1, 2]);
    expect([3, 4, 0].map((winner) => flows[1][winner])).toEqual([2, 2, 1]);
  });
});

describe('betting', () => {
  test('an all-in bet below its size is still the bet, so a seat that checked may raise by the named size', () => {
    const hand = playOut(deal(5000, 350, 5000), 'check', 'bet 4', 'call', 'raise');
    expect(hand.moves.at(-1)).toMatchObject({ seat: 0, to: 650 });
  });

  test('a seat that owes nothing is not asked to act when nobody else has chips', () => {
    expect(deal(100, 5000).phase).toBe('draw');
  });

  test('away checks, keeps all five, and folds to a bet', () => {
    const hand = playOut(deal(900, 900), 'away', 'check', 'away', 'draw', 'away', 'bet 1', 'away');
    const away = hand.moves.filter((move) => move.action.kind === 'away');
    expect(away.map((move) => move.did)).toEqual(['check', 'draw', 'check', 'fold']);
    expect(hand.players[0].cards).toEqual(cards(ACES));
    expect(hand.outcome).toMatchObject({ showdown: false, winners: [1], uncalled: { seat: 1, amount: 100 } });
  });

  test('getting uncalled chips back is not winning', () => {
    const { outcome } = playOut(deal(300, 5000), 'check', 'bet 8', 'call', 'draw', 'draw');
    expect(outcome).toMatchObject({ winners: [0], uncalled: { seat: 1, amount: 600 }, net: [300, -300, 0, 0, 0] });
  });

  test.each([
    [[900, 900], [], 'call', 'no bet to call'],
    [[900, 900], [], 'raise', 'no bet to raise'],
    [[900, 900], [], 'draw', 'not the draw'],
    [[300, 900], [], 'bet 4', 'A smaller bet already puts the seat all in'],
    [[900, 900], ['bet 1'], 'check', 'cannot check'],
    [[900, 900], ['bet 1'], 'bet 2', 'already has its bet'],
    [[900, 900], ['bet 1', 'raise', 'raise'], 'raise', 'its two raises'],
    [[900, 500], ['bet 4'], 'raise', 'nothing to raise with'],
    [[500, 900], ['bet 4'], 'raise', 'No other seat has chips'],
    [[900, 900], ['check', 'check'], 'fold', 'It is the draw'],
  ])('with stacks %j after %j, "%s" is refused with its cause', (stacks, before, action, cause) => {
    expect(() => playOut(playOut(deal(...stacks), ...before), action)).toThrow(cause);
  });

  test('actions that the types rule out are refused too', () => {
    const drawing = deal(100, 100);
    for (const mask of [-1, 32, 1.5, 2 ** 32, '1', undefined]) {
      expect(() => act(drawing, { kind: 'draw', mask })).toThrow(IllegalActionError);
    }
    expect(() => act(deal(900, 900), { kind: 'bet', size: 3 })).toThrow('1, 2, 4 or 8');
    expect(() => act(deal(900, 900), { kind: 'shove' })).toThrow('no such action');
  });

  test('a hand that is stored as JSON plays on the same', () => {
    const hand = playOut(deal(900, 900), 'bet 1');
    expect(playOut(JSON.parse(JSON.stringify(hand)), 'call', 'draw Ac')).toStrictEqual(
      playOut(hand, 'call', 'draw Ac'),
    );
  });
});

describe('dealing', () => {
  const good = { button: 3, stacks: [100, null, 100, 100, null], deck: unrankDeck(0n) };

  test('cards go round one at a time from the seat after the button', () => {
    expect(dealHand(good).players.map((player) => player?.cards[1])).toEqual([3, undefined, 4, 5, undefined]);
  });

  test('new cards fill the thrown positions', () => {
    expect(act(dealHand(good), { kind: 'draw', mask: 0b10010 }).players[0].cards).toEqual([0, 15, 6, 9, 16]);
  });

  test('five seats that each throw five use 50 cards', () => {
    let hand = dealHand({ ...good, stacks: Array(5).fill(100) });
    while (!hand.outcome) hand = act(hand, { kind: 'draw', mask: 31 });
    expect(viewFor(hand, null)).toMatchObject({ drawPile: 1, discardPile: 25 });
  });

  test.each([
    [{ stacks: [100, 100] }, 'five stacks'],
    [{ stacks: [99, null, 100, 100, null] }, 'Seat 0 has 99 cents'],
    [{ stacks: [100.5, null, 100, 100, null] }, 'whole number'],
    [{ stacks: [1e15, null, 100, 100, null] }, '10^14'],
    [{ stacks: [null, null, null, 100, null] }, 'at least two'],
    [{ button: 1 }, 'button must be on a seat'],
    [{ button: '0' }, 'button must be on a seat'],
  ])('%j is refused', (change, cause) => {
    expect(() => dealHand({ ...good, ...change })).toThrow(InvalidDealError);
    expect(() => dealHand({ ...good, ...change })).toThrow(cause);
  });

  test('a deck with a card twice is refused', () => {
    expect(() => dealHand({ ...good, deck: good.deck.with(50, 0) })).toThrow(InvalidDeckError);
  });
});

describe('a view', () => {
  const hand = playOut(deal(250, 5000, 5000), 'bet 2', 'raise', 'call', 'draw 3c', 'draw 9s 7h', 'draw', 'bet 4');

  test('shows a seat its own cards and options, and what the others did', () => {
    const view = viewFor(hand, 2);
    expect(view.players).toMatchObject([
      { allIn: true, thrown: 0b10000, cards: null, handName: null },
      { bet: 400, thrown: 0b01100, cards: null },
      { thrown: 0, cards: cards(QUEENS), handName: 'Pair of queens' },
      null,
      null,
    ]);
    expect(view).toMatchObject({ owed: 400, drawPile: 33, discardPile: 3, legal: legalActions(hand) });
  });

  test("keeps side pots apart, and this round's bets out of them", () => {
    expect(viewFor(hand, null)).toMatchObject({
      pot: 1550,
      pots: [{ amount: 750 }, { amount: 400, eligible: [1, 2] }],
    });
  });

  test('gives no options to anyone else, and no cards to a spectator or an empty seat', () => {
    expect(viewFor(hand, 1).legal).toEqual([]);
    for (const viewer of [null, 4]) {
      expect(viewFor(hand, viewer).players.some((player) => player?.cards)).toBe(false);
    }
  });

  test('shows every hand at the end, folded ones too', () => {
    const view = viewFor(playOut(hand, 'fold'), null);
    expect(view.players[2]).toMatchObject({ folded: true, cards: cards(QUEENS), handName: 'Pair of queens' });
    expect(view).toMatchObject({ toAct: null, owed: 0, legal: [], outcome: { showdown: true } });
  });
});
