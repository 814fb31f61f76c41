import { SEATS } from '../seats.ts';
import { categoryOf, type Strength, tiebreakOf } from '../strength.ts';

const RANK_NAMES = 'Deuce Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace'.split(' ');

function plural(name: string): string {
  return name === 'Six' ? 'Sixes' : `${name}s`;
}

/** A hand's name in PokerStars' wording. */
export function starsHandName(strength: Strength): string {
  const top = RANK_NAMES[tiebreakOf(strength, 0)];
  const second = plural(RANK_NAMES[tiebreakOf(strength, 1)]);
  // Counting down from the five of a wheel wraps round to the ace.
  const run = `${RANK_NAMES.at(tiebreakOf(strength, 0) - 4)} to ${top}`;
  return [
    `high card ${top}`,
    `a pair of ${plural(top)}`,
    `two pair, ${plural(top)} and ${second}`,
    `three of a kind, ${plural(top)}`,
    `a straight, ${run}`,
    `a flush, ${top} high`,
    `a full house, ${plural(top)} full of ${second}`,
    `four of a kind, ${plural(top)}`,
    top === 'Ace' ? 'a Royal Flush' : `a straight flush, ${run}`,
  ][categoryOf(strength)];
}

/**
 * The format has no escapes, and its lines begin with names. So a name becomes one word of letters, digits, `.`, `-`
 * and `_`, which can neither start a line of its own nor pass for an action or an amount.
 */
export function inertName(text: string): string {
  return (text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*/gu) ?? []).join('_');
}

/** Five inert names, all different, since the format tells players apart by name alone. */
export function playerNames(given: readonly (string | null | undefined)[]): string[] {
  const names: string[] = [];
  for (const seat of SEATS) {
    let name = inertName(given[seat] ?? '') || `Player${seat + 1}`;
    while (names.includes(name)) name += `_${seat + 1}`;
    names.push(name);
  }
  return names;
}
