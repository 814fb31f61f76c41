import { cardWords, RANK_WORDS } from '../../../sdk/cards/card.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { drawCount } from '../../../sdk/poker/action.ts';
import type { Outcome, WonPot } from '../../../sdk/poker/outcome.ts';
import type { Move } from '../../../sdk/poker/state.ts';
import { strengthOf, tiebreakOf } from '../../../sdk/poker/strength.ts';
import type { HandView } from '../../../sdk/poker/view.ts';

/** Who was dealt in, by seat. */
export type Names = readonly (string | null)[];

export const PHASE_NAMES = { bet1: 'First bets', draw: 'The draw', bet2: 'Last bets', over: 'Hand over' };

const list = new Intl.ListFormat('en-GB');

export function listNames(seats: readonly number[], names: Names): string {
  return list.format(seats.map((seat) => names[seat] ?? ''));
}

/** `does` is in the third person. The solo player is called You, and takes the second. */
export function sentence(name: string | null, does: string): string {
  return `${name} ${
    name === 'You'
      ? does
          .replace(/\bis\b/g, 'are')
          .replace(/^has/, 'have')
          .replace(/^(\w+)s\b/, '$1')
      : does
  }`;
}

export function countCards(count: number): string {
  return count === 1 ? '1 card' : `${count} cards`;
}

export function potName(index: number, count: number): string {
  if (count === 1) return 'Pot';
  return index === 0 ? 'Main pot' : count === 2 ? 'Side pot' : `Side pot ${index}`;
}

/** The pots that were played for: chips that nobody matched are no part of them. */
export function contestedPots({ pots, uncalled }: Outcome): WonPot[] {
  return pots
    .map((pot, index) => (index === pots.length - 1 ? { ...pot, amount: pot.amount - (uncalled?.amount ?? 0) } : pot))
    .filter(({ amount }) => amount > 0);
}

function actionWords({ did, action, paid, to }: Move): string {
  if (did === 'draw') {
    const count = action.kind === 'draw' ? drawCount(action.mask) : 0;
    return count === 0 ? 'keeps all five' : `draws ${countCards(count)}`;
  }
  if (did === 'raise') return `raises to ${formatJbits(to)}`;
  return paid > 0 ? `${did}s ${formatJbits(paid)}` : `${did}s`;
}

export function tellMove(move: Move, names: Names): string {
  const away = move.action.kind === 'away' ? 'is away and ' : '';
  return sentence(names[move.seat], `${away}${actionWords(move)}${move.allIn ? ' and is all in' : ''}.`);
}

/** The hand that took a pot. If the best loser's has the same name, this says which card decided between them. */
function tellWinningHand({ players }: HandView, { winners, eligible }: WonPot): string {
  const strengthAt = (seat: number) => strengthOf(players[seat]?.cards ?? []);
  const [winner] = winners;
  const [loser] = eligible.filter((seat) => !winners.includes(seat)).sort((a, b) => strengthAt(b) - strengthAt(a));
  const name = players[winner]?.handName ?? '';
  if (players[loser]?.handName !== name) return name.toLowerCase();
  const ranksAt = (place: number) => [winner, loser].map((seat) => RANK_WORDS[tiebreakOf(strengthAt(seat), place)]);
  const [high, low] = [1, 2, 3, 4].map(ranksAt).find(([one, other]) => one !== other) ?? [];
  return `${name.toLowerCase()}; the kicker decides, ${high} over ${low}`;
}

export function tellPots(hand: HandView, names: Names): string[] {
  const { outcome } = hand;
  if (!outcome) return [];
  const pots = contestedPots(outcome).map((pot, index, { length }) => ({
    ...pot,
    name: potName(index, length).toLowerCase(),
  }));
  return [...new Set(pots.map(({ winners }) => String(winners)))].map((takers) => {
    const taken = pots.filter(({ winners }) => String(winners) === takers);
    const [{ winners }] = taken;
    const what = list.format(
      taken.map(({ name, amount }) => `${/\d/.test(name) ? '' : 'the '}${name} of ${formatJbits(amount)}`),
    );
    const how = outcome.showdown ? `(${tellWinningHand(hand, taken[0])})` : 'unopposed';
    return sentence(listNames(winners, names), `${winners.length > 1 ? 'split' : 'wins'} ${what} ${how}.`);
  });
}

export function tellPayments({ flows }: Outcome, names: Names): string[] {
  return flows.flatMap((row, payer) =>
    row.flatMap((cents, payee) =>
      cents > 0 ? sentence(names[payer], `pays ${names[payee]} ${formatJbits(cents)}.`) : [],
    ),
  );
}

export function tellCards(hand: HandView, seat: number): string {
  const { cards, handName } = hand.players[seat] ?? {};
  return cards ? `${cards.map(cardWords).join(', ')}. ${handName}.` : '';
}
