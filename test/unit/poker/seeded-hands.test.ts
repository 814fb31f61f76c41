import { afterAll, beforeAll, expect, test } from 'vitest';
import { cardName } from '../../../src/sdk/cards/card.ts';
import { BETTING_ACTIONS, DRAWS, formatAction, thrownCards } from '../../../src/sdk/poker/action.ts';
import { dealHand, dealOf } from '../../../src/sdk/poker/deal.ts';
import { act, IllegalActionError, legalActions, recordOf, replayHand, viewFor } from '../../../src/sdk/poker/index.ts';
import { sum } from '../../../src/sdk/poker/seats.ts';
import { makeDice, randomHand } from '../../support/poker.ts';
import { legalByTheBook } from './support/betting.ts';
import { flowsCentByCent, SIXTIETHS, splitExactly, wholeCents } from './support/fractions.ts';
import { findLeak, same } from './support/secrecy.ts';

const HANDS = 20_000;
const { stackTraceLimit } = Error;
let runs;

beforeAll(() => {
  const dice = makeDice(51);
  runs = Array.from({ length: HANDS }, () => randomHand(dice));
  // A million refusals are thrown below, and their stack traces would take most of the time.
  Error.stackTraceLimit = 0;
});

afterAll(() => {
  Error.stackTraceLimit = stackTraceLimit;
});

/** Fails with the record of the first hand that breaks the property, ready for the `poker` command. */
function always(property) {
  const broken = runs.find((run) => !property(run));
  expect(broken && JSON.stringify(recordOf(broken.hand))).toBeUndefined();
}

const isShortRaise = (move, before) => move.did === 'raise' && move.to < before.price + before.step;

test.each([
  ['side pots', ({ hand }) => hand.outcome.pots.slice(1).some((pot) => pot.eligible.length > 1)],
  ['split pots', ({ hand }) => hand.outcome.pots.some((pot) => pot.winners.length > 1)],
  ['short all-in raises', ({ hand, states }) => hand.moves.some((move, at) => isShortRaise(move, states[at]))],
  ['raise caps', ({ states }) => states.some((state) => state.raises === 2)],
  ['mid-hand leaves', ({ left }) => left],
  ...[2, 3, 4, 5].map((count) => [`${count} seats`, ({ hand }) => hand.players.filter(Boolean).length === count]),
])('the run reaches at least 1,000 hands with %s', (_, reaches) => {
  expect(runs.filter(reaches).length).toBeGreaterThanOrEqual(1000);
});

test('a record replays to the same bytes', () => {
  always(({ hand }) => JSON.stringify(replayHand(JSON.parse(JSON.stringify(recordOf(hand))))) === JSON.stringify(hand));
});

test('the legal actions are those that the public moves imply', () => {
  always(({ hand, states }) => {
    const { stacks } = dealOf(hand);
    const betting = states.filter(({ phase }) => phase.startsWith('bet'));
    const texts = (state) => legalActions(state).map((action) => formatAction(action, []));
    return betting.every((state) => same(texts(state), legalByTheBook(stacks, state)));
  });
});

test('every illegal action gets a typed error and changes nothing', () => {
  const candidates = [...BETTING_ACTIONS, DRAWS[0]];
  const isRefused = (state, action) => {
    try {
      act(state, action);
      return false;
    } catch (error) {
      return error instanceof IllegalActionError;
    }
  };
  always(({ hand, states }) => {
    const allRefused = states.every((state) => {
      const legal = legalActions(state);
      return candidates.every((action) => legal.includes(action) || isRefused(state, action));
    });
    // Each state must still equal the one that a fresh deal and the same moves give.
    let fresh = dealHand(dealOf(hand));
    const unchanged = hand.moves.every(({ action }, at) => {
      const matches = same(states[at], fresh);
      fresh = act(fresh, action);
      return matches;
    });
    return allRefused && unchanged && same(hand, fresh);
  });
});

test('each card dealt is distinct, comes off the top, and is not the 2 of clubs', () => {
  always(({ hand, states }) => {
    const dealt = hand.players.flatMap((player, seat) =>
      player ? [...player.cards, ...thrownCards(states[0].players[seat].cards, player.thrown ?? 0)] : [],
    );
    return (
      new Set(dealt).size === dealt.length &&
      dealt.length === 51 - viewFor(hand, null).drawPile &&
      dealt.every((card) => hand.deck.indexOf(card) < dealt.length && /^(?!2c)[2-9TJQKA][cdhs]$/.test(cardName(card)))
    );
  });
});

test("no cent appears or vanishes, and each seat's result equals its flows", () => {
  always(({ hand, states }) => {
    const { stacks } = dealOf(states[0]);
    const { flows, pots, stacks: after } = hand.outcome;
    const expected = stacks.map(
      (stack, seat) => stack && stack - sum(flows[seat]) + sum(flows.map((row) => row[seat])),
    );
    return (
      states.every((state) => same(dealOf(state).stacks, stacks) && state.players.every((one) => !(one?.stack < 0))) &&
      sum(pots.map((pot) => pot.amount)) === sum(hand.players.map((player) => player?.put ?? 0)) &&
      sum(after) === sum(stacks) &&
      same(after, expected)
    );
  });
});

test('pots differ from exact fractions only by odd cents, and those reach the right seats', () => {
  let withOddCents = 0;
  always(({ hand }) => {
    const { order, exact, pots } = splitExactly(hand);
    const taken = hand.players.map((player, seat) => (player ? hand.outcome.stacks[seat] - player.stack : 0));
    const splits = (seat) => pots.filter(({ winners }) => winners.length > 1 && winners.includes(seat)).length;
    const gaps = taken.map((cents, seat) => Math.abs(cents * SIXTIETHS - exact[seat]));
    if (sum(gaps) > 0) withOddCents++;
    return (
      gaps.every((gap, seat) => gap <= splits(seat) * (SIXTIETHS - 1)) &&
      same(taken, wholeCents(pots)) &&
      same(hand.outcome.flows, flowsCentByCent(order, pots))
    );
  });
  expect(withOddCents).toBeGreaterThan(200);
});

test("no view, a spectator's included, depends on a card that its viewer may not see", () => {
  always(({ states }) => findLeak(states) === undefined);
});

test('that search does catch a view that leaks', () => {
  const { states } = runs.find(({ hand }) => hand.players[0]);
  expect(findLeak(states, (hand) => hand.deck[hand.dealt])).toBeNull();
  expect(findLeak(states, (hand, seat) => seat === 0 && hand.deck[50])).toBe(0);
});
