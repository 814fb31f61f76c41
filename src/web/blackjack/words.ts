import type { Action } from '../../sdk/blackjack/action.ts';
import { isNatural, type Outcome, totalOf } from '../../sdk/blackjack/hand.ts';
import type { HitOdds, Side } from '../../sdk/blackjack/odds.ts';
import type { DealView, HandView } from '../../sdk/blackjack/view.ts';
import { type Card, cardWords } from '../../sdk/cards/card.ts';
import { formatJbits } from '../../sdk/cents.ts';

/** What is needed to draw a round or to tell it. */
export type ShownRound = Omit<DealView, 'shoe' | 'deckHash'>;

export const ABOUT = 'Get nearer to 21 than the dealer, without going over, for jbits: free play money.';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  natural: 'Blackjack',
  win: 'Win',
  push: 'Push',
  lose: 'Lose',
  bust: 'Bust',
};

const ACTION_WORDS: Record<Action, string> = {
  hit: 'hits',
  stand: 'stands',
  double: 'doubles',
  split: 'splits',
  odds: 'buys the odds',
  'call safe': 'calls safe',
  'call bust': 'calls bust',
  peek: 'peeks',
};

export function totalWords(cards: readonly Card[]): string {
  const { points, soft } = totalOf(cards);
  return soft && points < 21 ? `soft ${points}` : String(points);
}

export const fractionOf = (odds: HitOdds, side: Side) => `${odds[side]}/${odds.outOf}`;
export const percentOf = (odds: HitOdds, side: Side) => `${((100 * odds[side]) / odds.outOf).toFixed(1)}%`;

/** A spot's player, or its number where one person plays alone. */
export function spotName({ players }: Pick<ShownRound, 'players'>, spot: number, solo: boolean): string {
  return solo ? `Spot ${spot + 1}` : players[spot].name;
}

/** How the latest play came out, if it was a call. */
export function callResult({ plays, payments }: ShownRound): string | null {
  if (!plays.at(-1)?.action.startsWith('call')) return null;
  const { reason, amount } = payments.filter(({ reason }) => reason !== 'return').slice(-1)[0];
  return reason === 'right call' ? `Right call: ${formatJbits(amount)} back` : 'Wrong call';
}

const holding = ({ cards }: Pick<HandView, 'cards'>) => `${cards.map(cardWords).join(', ')}: ${totalWords(cards)}`;

function dealWords(deal: ShownRound, solo: boolean): string[] {
  return [
    ...(deal.discarded === 0 ? ['Riemann shuffles a new shoe.'] : []),
    ...deal.spots.map(
      ([hand], spot) => `${spotName(deal, spot, solo)} stakes ${formatJbits(hand.stake)} and has ${holding(hand)}.`,
    ),
    `Riemann shows the ${cardWords(deal.dealer[0] as Card)}.`,
  ];
}

function playWords(deal: ShownRound, solo: boolean): string[] {
  const [{ spot, hand, action }] = deal.plays.slice(-1);
  const did = `${spotName(deal, spot, solo)} ${ACTION_WORDS[action]}`;
  const { cards } = deal.spots[spot][hand];
  if (action === 'odds' || action === 'peek') return [`${did}.`];
  if (action === 'stand') return [`${did} on ${totalWords(cards)}.`];
  if (action === 'split') return [`${did} into ${deal.spots[spot].map(holding).join('; and ')}.`];
  const called = callResult(deal);
  return [`${did} and draws the ${cardWords(cards[cards.length - 1])}: ${totalWords(cards)}.`].concat(
    called ? `${called}.` : [],
  );
}

function endWords(deal: ShownRound, solo: boolean): string[] {
  const cards = deal.dealer as Card[];
  const resultWords = ({ result }: HandView) =>
    result && `${OUTCOME_WORDS[result.outcome].toLowerCase()}, ${formatJbits(result.returned)} back`;
  return [
    `Riemann has ${holding({ cards })}${isNatural(cards) ? ', blackjack' : ''}.`,
    ...deal.spots.map((hands, spot) => `${spotName(deal, spot, solo)}: ${hands.map(resultWords).join('; ')}.`),
  ];
}

/** What has just happened, for a screen reader and for the history. `opening` tells the deal. */
export function stepWords(deal: ShownRound, solo: boolean, opening = dealWords(deal, solo)): string {
  const latest = deal.plays.length === 0 ? opening : playWords(deal, solo);
  return [...latest, ...(deal.turn === null ? endWords(deal, solo) : [])].join(' ');
}

/** What the viewer has bought and may now do. */
export function optionWords({ turn, spots, actions, odds, peeked }: ShownRound): string {
  if (turn === null || actions.length === 0) return '';
  const chance = (side: Side) => odds && `${side} ${odds[side]} in ${odds.outOf}, ${percentOf(odds, side)}`;
  return [
    odds && `A hit is ${chance('safe')}; ${chance('bust')}.`,
    peeked !== null && `The next card is the ${cardWords(peeked)}.`,
    `Your turn, on ${totalWords(spots[turn.spot][turn.hand].cards)}. You may: ${actions.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
