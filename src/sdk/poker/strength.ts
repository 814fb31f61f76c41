import { type Card, RANKS, rankOf, suitOf } from '../cards/card.ts';

/**
 * How good five cards are: the higher number wins, and equal numbers tie. It is six hex digits: the category, then the
 * ranks that break ties, the weightiest first (kings full of fours is 0x6b2000). A straight lists its top card alone.
 */
export type Strength = number;

export const HIGH_CARD = 0;
export const PAIR = 1;
export const TWO_PAIR = 2;
export const TRIPS = 3;
export const STRAIGHT = 4;
export const FLUSH = 5;
export const FULL_HOUSE = 6;
export const QUADS = 7;
const STRAIGHT_FLUSH = 8;

const FIVE = RANKS.indexOf('5');
export const ACE = RANKS.indexOf('A');

export function makeStrength(category: number, ranks: readonly number[]): Strength {
  return ranks.reduce((strength, rank, place) => strength | (rank << (16 - 4 * place)), category << 20);
}

export function categoryOf(strength: Strength): number {
  return strength >> 20;
}

/** The rank that breaks ties at `place`, from 0. */
export function tiebreakOf(strength: Strength, place: number): number {
  return (strength >> (16 - 4 * place)) & 15;
}

/** The ranking rules. `counts[rank]` is how many of the five cards have that rank. */
function strengthByRules(counts: readonly number[], suited: boolean): Strength {
  const ranks: number[] = [];
  for (let count = 5; count > 0; count--) {
    for (let rank = ACE; rank >= 0; rank--) if (counts[rank] === count) ranks.push(rank);
  }
  const most = counts[ranks[0]];
  if (most >= 4) return makeStrength(QUADS, ranks);
  if (most === 3) return makeStrength(ranks.length === 2 ? FULL_HOUSE : TRIPS, ranks);
  if (most === 2) return makeStrength(ranks.length === 3 ? TWO_PAIR : PAIR, ranks);

  const wheel = ranks[0] === ACE && ranks[1] === FIVE;
  if (wheel || ranks[0] - ranks[4] === 4)
    return makeStrength(suited ? STRAIGHT_FLUSH : STRAIGHT, [ranks[wheel ? 1 : 0]]);
  return makeStrength(suited ? FLUSH : HIGH_CARD, ranks);
}

/**
 * An automaton that reads five ranks in any order. It has a row of 13 for each multiset of up to four ranks; an entry
 * is where the next row starts or, after the fifth rank, the strength of those ranks in mixed suits.
 */
function buildAutomaton(): Int32Array {
  const entries: number[] = [];
  const known = new Map<number, number>();
  const counts = new Array<number>(RANKS.length).fill(0);
  // The multiset's key is its counts as digits in base 6.
  const digits = counts.map((_, rank) => 6 ** rank);

  function visit(key: number, size: number): number {
    if (size === 5) return strengthByRules(counts, false);
    const row = entries.push(...counts) - counts.length;
    for (let rank = 0; rank <= ACE; rank++) {
      const next = key + digits[rank];
      counts[rank]++;
      entries[row + rank] = known.get(next) ?? visit(next, size + 1);
      known.set(next, entries[row + rank]);
      counts[rank]--;
    }
    return row;
  }

  visit(0, 0);
  return Int32Array.from(entries);
}

const NEXT = buildAutomaton();

function suitedStrength(cards: readonly Card[]): Strength {
  const counts = new Array<number>(RANKS.length).fill(0);
  for (const card of cards) counts[rankOf(card)]++;
  return strengthByRules(counts, true);
}

/** The caller makes sure that these are five different cards; `evaluateHand` checks. */
export function strengthOf(cards: readonly Card[]): Strength {
  const a = cards[0];
  const b = cards[1];
  const c = cards[2];
  const d = cards[3];
  const e = cards[4];
  const suit = suitOf(a);
  if (((suitOf(b) ^ suit) | (suitOf(c) ^ suit) | (suitOf(d) ^ suit) | (suitOf(e) ^ suit)) === 0) {
    return suitedStrength(cards);
  }
  return NEXT[NEXT[NEXT[NEXT[NEXT[rankOf(a)] + rankOf(b)] + rankOf(c)] + rankOf(d)] + rankOf(e)];
}
