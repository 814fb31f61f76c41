import type { Card } from '../../sdk/cards/card.ts';
import { type Action, type BetSize, CALL, CHECK, DRAWS, FOLD, RAISE } from '../../sdk/poker/action.ts';
import { plainDraw, rungOf } from '../../sdk/poker/riemann/v1/holding.ts';
import type { HandView } from '../../sdk/poker/view.ts';
import type { Random } from '../random.ts';

export type Strategy = (view: HandView, random: Random) => Action;

// Rungs of Riemann's ladder.
const JACKS = 5;
const TWO_PAIR = 8;
const TRIPS = 11;

const cardsOf = (view: HandView) => view.players[view.seat as number]?.cards as readonly Card[];

function bet(view: HandView, size: BetSize): Action {
  return view.legal.findLast((action) => action.kind === 'bet' && action.size <= size) as Action;
}

function raiseOrCall(view: HandView): Action {
  return view.legal.some((action) => action.kind === 'raise') ? RAISE : CALL;
}

/** A betting style that draws sensibly, so that Riemann's edge over it comes from the betting alone. */
function drawingWell(betting: Strategy): Strategy {
  return (view, random) => (view.phase === 'draw' ? DRAWS[plainDraw(cardsOf(view))] : betting(view, random));
}

const tight = drawingWell((view) => {
  const rung = rungOf(cardsOf(view));
  if (view.owed === 0) return rung >= (view.phase === 'bet1' ? JACKS : TWO_PAIR) ? bet(view, 4) : CHECK;
  if (rung >= TRIPS) return raiseOrCall(view);
  return rung >= JACKS ? CALL : FOLD;
});

function bluffer(size: BetSize): Strategy {
  return (view, random) => {
    const checkedTo = view.owed === 0 && view.moves.some(({ phase, did }) => phase === view.phase && did === 'check');
    return checkedTo ? bet(view, size) : tight(view, random);
  };
}

const patBluffer: Strategy = (view, random) => {
  if (view.phase === 'draw') return rungOf(cardsOf(view)) < JACKS ? DRAWS[0] : tight(view, random);
  return view.owed === 0 ? bet(view, view.phase === 'bet1' ? 2 : 8) : tight(view, random);
};

const anyAction: Strategy = (view, random) => {
  const choices = view.legal.filter((action) => action.kind !== 'away');
  return choices[random.below(choices.length)];
};

/** The players that Riemann is measured against. docs/riemann.md describes them. */
export const OPPONENTS: Readonly<Record<string, Strategy>> = {
  'always call': drawingWell((view) => (view.owed === 0 ? CHECK : CALL)),
  'always bet 8 and raise': drawingWell((view) => (view.owed === 0 ? bet(view, 8) : raiseOrCall(view))),
  tight,
  random: anyAction,
  'bluffs 2 when checked to': bluffer(2),
  'bluffs 8 when checked to': bluffer(8),
  'stands pat and bluffs': patBluffer,
};
