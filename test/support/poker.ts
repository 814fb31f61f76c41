import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { parseCard, rankOf } from '../../src/sdk/cards/card.ts';
import { parseAction } from '../../src/sdk/poker/action.ts';
import { dealHand } from '../../src/sdk/poker/deal.ts';
import { act } from '../../src/sdk/poker/hand.ts';
import { legalActions } from '../../src/sdk/poker/legal.ts';
import { SEATS, seatsAfter } from '../../src/sdk/poker/seats.ts';

const SORTED = Array.from({ length: 51 }, (_, card) => card);

/** A seeded source of choices. */
export function makeDice(seed) {
  const generator = xoroshiro128plus(seed);
  // Small seeds start out alike, and a jump parts them.
  generator.jump();
  const int = (min, max) => uniformInt(generator, min, max);
  const shuffle = (items) => {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  };
  return {
    int,
    shuffle,
    pick: (items) => items[int(0, items.length - 1)],
    chance: (percent) => int(1, 100) <= percent,
  };
}

/** A deck with `top` first and the other cards after it, in order or as `arrange` leaves them. */
function deckWithTop(top, arrange = (rest) => rest) {
  return [...top, ...arrange(SORTED.filter((card) => !top.includes(card)))];
}

export const randomDeck = (dice) => dice.shuffle(SORTED);

/** A deck that deals up to four of `count` seats the same five ranks, so they tie if they stand pat. */
function tyingDeck(dice, count) {
  const ranks = dice.shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]).slice(0, 5);
  const spare = dice.shuffle(SORTED.filter((card) => !ranks.includes(rankOf(card))));
  const odd = count === 5 || (count > 2 && dice.chance(50)) ? dice.int(0, count - 1) : -1;
  const top = ranks.flatMap((rank) => {
    const suited = dice.shuffle(SORTED.filter((card) => rankOf(card) === rank));
    return SEATS.slice(0, count).map((place) => (place === odd ? spare.pop() : suited.pop()));
  });
  return deckWithTop(top, dice.shuffle);
}

/** Cents from 1 to 100 jbits, with many short and odd stacks. */
export function randomStack(dice) {
  return dice.pick([100, 100 * dice.int(2, 18), dice.int(101, 600), dice.int(101, 1800), dice.int(900, 3000), 10_000]);
}

const WEIGHTS = { check: 4, bet: 2, call: 8, raise: 7, fold: 1, away: 1 };

/** A legal action, weighted to reach raises and showdowns. With `pat`, nobody throws a card. */
export function randomAction(dice, hand, { pat = false, away = true } = {}) {
  const legal = legalActions(hand).filter((action) => away || action.kind !== 'away');
  if (hand.phase === 'draw') return pat ? legal[0] : dice.pick(legal);
  return dice.pick(legal.flatMap((action) => Array(WEIGHTS[action.kind]).fill(action)));
}

/**
 * Plays a random hand and returns every state of it, the finished hand last. Any part of the deal may be given.
 * Without a `deck`, one hand in five is rigged to split a pot. In one hand in eight somebody leaves part-way.
 */
export function randomHand(dice, given = {}) {
  const chosen = dice.shuffle(SEATS).slice(0, dice.int(2, 5));
  const stacks = given.stacks ?? SEATS.map((seat) => (chosen.includes(seat) ? randomStack(dice) : null));
  const seated = SEATS.filter((seat) => stacks[seat] !== null);
  const pat = given.pat ?? (!given.deck && dice.chance(20));
  const deck = given.deck ?? (pat ? tyingDeck(dice, seated.length) : randomDeck(dice));
  const leaver = dice.int(1, 8) === 1 ? { seat: dice.pick(seated), after: dice.int(0, 6) } : null;

  let hand = dealHand({ button: given.button ?? dice.pick(seated), stacks, deck });
  const states = [hand];
  let left = false;
  while (hand.phase !== 'over') {
    const gone = hand.toAct === leaver?.seat && hand.moves.length >= leaver.after;
    left ||= gone;
    hand = act(hand, gone ? { kind: 'away' } : randomAction(dice, hand, { pat }));
    states.push(hand);
  }
  return { hand, states, left };
}

export const cards = (names) => names.split(' ').map(parseCard);

/** A deck that deals `hands` (by seat, such as 'As Ks Qs Js Ts', `null` for none) and then gives `draws` from the top. */
export function stackedDeck(button, hands, draws = '') {
  const inOrder = seatsAfter(button).flatMap((seat) => (hands[seat] ? [cards(hands[seat])] : []));
  const dealt = [0, 1, 2, 3, 4].flatMap((round) => inOrder.map((hand) => hand[round]));
  return deckWithTop([...dealt, ...(draws ? cards(draws) : [])]);
}

/** The hand after actions written as in a record. */
export function playOut(hand, ...actions) {
  return actions.reduce((state, text) => act(state, parseAction(text, state.players[state.toAct].cards)), hand);
}

/** Deals `hands` to as many seats as there are `stacks`, from seat 0, which acts first. */
export function dealShowing(stacks, hands, draws = '') {
  const button = stacks.length - 1;
  const deck = stackedDeck(button, hands.slice(0, stacks.length), draws);
  return dealHand({ button, stacks: SEATS.map((seat) => stacks[seat] ?? null), deck });
}
