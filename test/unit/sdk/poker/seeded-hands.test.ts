import { beforeAll, expect, test } from 'vitest';
import { cardName } from '../../../../src/sdk/cards/card.ts';
import { BETTING_ACTIONS, DRAWS, formatAction, thrownCards } from '../../../../src/sdk/poker/action.ts';
import { dealHand, dealOf } from '../../../../src/sdk/poker/deal.ts';
import {
  act,
  IllegalActionError,
  legalActions,
  recordOf,
  replayHand,
  viewFor,
} from '../../../../src/sdk/poker/index.ts';
import { sum } from '../../../../src/sdk/poker/seats.ts';
import { makeDice, randomHand } from '../../../support/poker.ts';
import { legalByTheBook } from './support/betting.ts';
import { flowsCentByCent, SIXTIETHS, splitExactly, wholeCents } from './support/fractions.ts';
import { findLeak, same } from './support/secrecy.ts';

const HANDS = 20_000;
const observers = [];

// The hands are played once and shown to every observer, since keeping them all would take longer than checking them.
beforeAll(() => {
  const { stackTraceLimit } = Error;
  // A million refusals are thrown below, and their stack traces would take most of the time.
  Error.stackTraceLimit = 0;
  const dice = makeDice(51);
  for (let count = 0; count < HANDS; count++) {
    const run = randomHand(dice);
    for (const observe of observers) observe(run);
  }
  Error.stackTraceLimit = stackTraceLimit;
});

/** A test that fails with the record of the first hand that breaks the property, ready for the `poker` command. */
function always(name, property) {
  let held = 0;
  let broken;
  observers.push((run) => {
    if (property(run)) held++;
    else broken ??= JSON.stringify(recordOf(run.hand));
  });
  test(name, () => expect({ held, broken }).toEqual({ held: HANDS }));
}

function reaches(least, name, property) {
  let count = 0;
  observers.push((run) => {
    if (property(run)) count++;
  });
  test(`at least ${least} hands have ${name}`, () => expect(count).toBeGreaterThanOrEqual(least));
}

const isShortRaise = (move, before) => move.did === 'raise' && move.to < before.price + before.step;

reaches(1000, 'a contested side pot', ({ hand }) => hand.outcome.pots.slice(1).some((pot) => pot.eligible.length > 1));
reaches(1000, 'a split pot', ({ hand }) => hand.outcome.pots.some((pot) => pot.winners.length > 1));
reaches(200, 'odd cents', ({ hand }) => hand.outcome.pots.some((pot) => pot.amount % pot.winners.length > 0));
reaches(1000, 'a short all-in raise', ({ hand, states }) =>
  hand.moves.some((move, at) => isShortRaise(move, states[at])),
);
reaches(1000, 'a raise cap', ({ states }) => states.some((state) => state.raises === 2));
reaches(1000, 'a mid-hand leave', ({ left }) => left);
for (const count of [2, 3, 4, 5]) {
  reaches(1000, `${count} seats`, ({ hand }) => hand.players.filter(Boolean).length === count);
}

always('a record replays to the same bytes', ({ hand }) => {
  const stored = JSON.stringify(recordOf(hand));
  return JSON.stringify(replayHand(JSON.parse(stored))) === JSON.stringify(hand);
});

always('the legal actions are those that the public moves imply', ({ hand, states }) => {
  const { stacks } = dealOf(hand);
  const betting = states.filter(({ phase }) => phase.startsWith('bet'));
  const texts = (state) => legalActions(state).map((action) => formatAction(action, []));
  return betting.every((state) => same(texts(state), legalByTheBook(stacks, state)));
});

const CANDIDATES = [...BETTING_ACTIONS, DRAWS[0]];

function isRefused(state, action) {
  try {
    act(state, action);
    return false;
  } catch (error) {
    return error instanceof IllegalActionError;
  }
}

always('every illegal action gets a typed error and changes nothing', ({ hand, states }) => {
  const allRefused = states.every((state) => {
    const legal = legalActions(state);
    return CANDIDATES.every((action) => legal.includes(action) || isRefused(state, action));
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

always('each card dealt is distinct, comes off the top, and is not the 2 of clubs', ({ hand, states }) => {
  const dealt = hand.players.flatMap((player, seat) =>
    player ? [...player.cards, ...thrownCards(states[0].players[seat].cards, player.thrown ?? 0)] : [],
  );
  return (
    new Set(dealt).size === dealt.length &&
    dealt.length === 51 - viewFor(hand, null).drawPile &&
    dealt.every((card) => hand.deck.indexOf(card) < dealt.length && /^(?!2c)[2-9TJQKA][cdhs]$/.test(cardName(card)))
  );
});

always("no cent appears or vanishes, and each seat's result equals its flows", ({ hand, states }) => {
  const { stacks } = dealOf(states[0]);
  const { flows, pots, stacks: after } = hand.outcome;
  const expected = stacks.map((stack, seat) => stack && stack - sum(flows[seat]) + sum(flows.map((row) => row[seat])));
  return (
    states.every((state) => same(dealOf(state).stacks, stacks) && state.players.every((one) => !(one?.stack < 0))) &&
    sum(pots.map((pot) => pot.amount)) === sum(hand.players.map((player) => player?.put ?? 0)) &&
    sum(after) === sum(stacks) &&
    same(after, expected)
  );
});

always('pots differ from exact fractions only by odd cents, and those reach the right seats', ({ hand }) => {
  const { order, exact, pots } = splitExactly(hand);
  const taken = hand.players.map((player, seat) => (player ? hand.outcome.stacks[seat] - player.stack : 0));
  const splits = (seat) => pots.filter(({ winners }) => winners.length > 1 && winners.includes(seat)).length;
  return (
    taken.every((cents, seat) => Math.abs(cents * SIXTIETHS - exact[seat]) <= splits(seat) * (SIXTIETHS - 1)) &&
    same(taken, wholeCents(pots)) &&
    same(hand.outcome.flows, flowsCentByCent(order, pots))
  );
});

always(
  "no view, a spectator's included, depends on a card that its viewer may not see",
  ({ states }) => findLeak(states) === undefined,
);

test('that search does catch a view that leaks', () => {
  const { states } = randomHand(makeDice(1), { stacks: [900, 900, null, null, null] });
  expect(findLeak(states, (hand) => hand.deck[hand.dealt])).toBeNull();
  expect(findLeak(states, (hand, seat) => seat === 0 && hand.players[1].cards[4])).toBe(0);
});
