import { MOVES, type Move, type Purchase } from '../../sdk/blackjack/action.ts';
import { BLACKJACK, pointsOf, TEN, totalOf } from '../../sdk/blackjack/hand.ts';
import { act } from '../../sdk/blackjack/play.ts';
import { oddsAt, type Round, type Turn } from '../../sdk/blackjack/round.ts';
import { type Chances, moveValues } from './expectation.ts';
import { basicMove, cardsOnTurn, DECK_51, mayPlay } from './rounds.ts';

/** A player of basic strategy who does not count cards, and buys one item at most once a round. */
interface Buyer {
  readonly name: string;
  readonly item: Purchase;
  readonly buysAt: (round: Round) => boolean;
  /** Buys the item and makes the move that it suggests. */
  readonly use: (round: Round) => Round;
}

const byPoints = (chance: (points: number) => number): Chances => [...Array(TEN + 1).keys()].map(chance);
const FRESH = byPoints((points) => DECK_51.filter((card) => pointsOf(card) === points).length / DECK_51.length);
const ODDS_STEPS = 50;

const chosen = new Map<string, Move>();

/** The best move for a player whose `clue` leads to these beliefs about the next card and about later ones. */
function bestMove(round: Round, clue: string, beliefs: () => [next: Chances, later: Chances]): Move {
  const cards = cardsOnTurn(round);
  const moves = MOVES.filter((move) => mayPlay(round, move));
  const up = pointsOf(round.dealer[0]);
  const key = [clue, up, ...Object.values(totalOf(cards)), moves.length].join();
  if (!chosen.has(key)) {
    const values = moveValues(cards.map(pointsOf), up, ...beliefs());
    chosen.set(key, moves.toSorted((a, b) => values[b] - values[a])[0]);
  }
  return chosen.get(key) as Move;
}

function playOnOdds(round: Round): Round {
  const { bust, outOf } = oddsAt(round, round.turn as Turn);
  const chance = Math.round((ODDS_STEPS * bust) / outOf) / ODDS_STEPS;
  const busts = (points: number) => totalOf(cardsOnTurn(round)).points + points > BLACKJACK;
  const move = bestMove(round, `odds ${chance}`, () => {
    // A fresh deck, tilted until its busting cards have the chance that was bought.
    const usual = FRESH.reduce((sum, share, points) => (busts(points) ? sum + share : sum), 0);
    const tilted = byPoints((points) => FRESH[points] * (busts(points) ? chance / usual : (1 - chance) / (1 - usual)));
    return [tilted, tilted];
  });
  return act(act(round, 'odds'), move);
}

function playOnPeek(round: Round): Round {
  const next = pointsOf(round.shoe[round.drawn]);
  const move = bestMove(round, `peek ${next}`, () => [byPoints((points) => Number(points === next)), FRESH]);
  return act(act(round, 'peek'), move);
}

function callLikelierSide(round: Round): Round {
  const { safe, bust } = oddsAt(round, round.turn as Turn);
  return act(round, safe >= bust ? 'call safe' : 'call bust');
}

function isHard(round: Round, least: number, most: number): boolean {
  const { points, soft } = totalOf(cardsOnTurn(round));
  return !soft && points >= least && points <= most;
}

export const BUYERS: readonly Buyer[] = [
  { name: 'Odds view, on hard 12 to 16', item: 'odds', buysAt: (round) => isHard(round, 12, 16), use: playOnOdds },
  {
    name: 'Call, on a hit of hard 12 to 16',
    item: 'call safe',
    buysAt: (round) => isHard(round, 12, 16) && basicMove(round) === 'hit',
    use: callLikelierSide,
  },
  { name: 'Peek, at the first decision', item: 'peek', buysAt: () => true, use: playOnPeek },
  {
    name: 'Peek, on a dealt hard 12 to 16',
    item: 'peek',
    buysAt: (round) => round.plays.length === 0 && isHard(round, 12, 16),
    use: playOnPeek,
  },
];
