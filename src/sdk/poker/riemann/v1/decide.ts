import type { Card } from '../../../cards/card.ts';
import { JBIT } from '../../../cents.ts';
import { type Action, CALL, CHECK, DRAWS, drawCount, FOLD, RAISE } from '../../action.ts';
import { SEATS, sum } from '../../seats.ts';
import type { Move } from '../../state.ts';
import type { HandView, PlayerView } from '../../view.ts';
import { dieOf, disguisedDraw, oddCardOut, rungOf } from './holding.ts';
import {
  AFTER_DRAW,
  BARS_AFTER_DRAW,
  BARS_BEFORE_DRAW,
  type Bars,
  BEFORE_DRAW,
  DRAWING_RUNG,
  HIGHEST_BARS,
  PRICES,
  type Style,
} from './rules.ts';

/** What Riemann takes from its view. */
interface Reading {
  readonly rung: number;
  readonly die: number;
  readonly style: Style;
  /** The other unfolded seats. */
  readonly opponents: readonly PlayerView[];
  /** One of them has chips and has yet to act in this round. */
  readonly someoneBehind: boolean;
  /** Their raises in this round. */
  readonly raises: number;
  /** Whether the hand reaches a bar that the draws, the opponents and `extra` rungs have moved. */
  reaches(bar: keyof Bars, extra?: number): boolean;
}

function read(view: HandView, cards: readonly Card[]): Reading {
  const drawn = view.phase === 'bet2';
  const seats = SEATS.filter((seat) => seat !== view.seat && view.players[seat]?.folded === false);
  const opponents = seats.map((seat) => view.players[seat] as PlayerView);
  const theirMoves = (phase: HandView['phase']) =>
    view.moves.filter((move) => move.phase === phase && seats.includes(move.seat));
  const pushes = ({ did }: Move) => did === 'bet' || did === 'raise';
  const thisRound = theirMoves(view.phase);

  const rung = !drawn && oddCardOut(cards) !== undefined ? DRAWING_RUNG : rungOf(cards);
  const style = drawn ? AFTER_DRAW : BEFORE_DRAW;
  const bars = drawn
    ? BARS_AFTER_DRAW[Math.min(...opponents.map(({ thrown }) => drawCount(thrown as number)))]
    : BARS_BEFORE_DRAW;
  const lift = opponents.length - 1 + (drawn ? theirMoves('bet1').filter(pushes).length : 0);
  return {
    rung,
    die: dieOf(cards),
    style,
    opponents,
    someoneBehind: seats.some(
      (seat, index) => !opponents[index].allIn && !thisRound.some((move) => move.seat === seat),
    ),
    raises: thisRound.filter(({ did }) => did === 'raise').length,
    reaches: (bar, extra = 0) => rung >= Math.min(bars[bar] + lift + extra, HIGHEST_BARS[bar]),
  };
}

/** One size for good hands and bluffs alike: the largest that is no more than the pot. */
function potSizedBet(view: HandView): Action {
  return view.legal.findLast((action) => action.kind === 'bet' && action.size * JBIT <= view.pot) as Action;
}

function open(view: HandView, { rung, die, style, opponents, someoneBehind, reaches }: Reading): Action {
  if (someoneBehind && die >= style.trapDie && reaches('raise')) return CHECK;
  const bluffs =
    rung <= style.bluff.rung &&
    die <= style.bluff.die - (opponents.length - 1) - Number(someoneBehind) &&
    opponents.every(({ allIn, thrown }) => !allIn && thrown !== 0);
  return bluffs || reaches('bet') ? potSizedBet(view) : CHECK;
}

function answer(view: HandView, self: PlayerView, { style, raises, reaches }: Reading): Action {
  const cost = Math.min(view.owed, self.stack);
  const winnable = cost + sum(view.players.map((player) => Math.min(player?.put ?? 0, self.put + cost)));
  const [price] = PRICES.filter(({ percent }) => cost * 100 <= percent * winnable);
  if (reaches('raise', price.raise + raises * style.perRaise.raise)) {
    return view.legal.some((action) => action.kind === 'raise') ? RAISE : CALL;
  }
  return reaches('call', price.call + raises * style.perRaise.call) ? CALL : FOLD;
}

export function decideV1(view: HandView): Action {
  const self = view.players[view.seat as number] as PlayerView;
  const cards = self.cards as readonly Card[];
  if (view.phase === 'draw') return DRAWS[disguisedDraw(cards)];
  return view.owed === 0 ? open(view, read(view, cards)) : answer(view, self, read(view, cards));
}
