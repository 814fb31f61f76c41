import { JBIT } from '../cents.ts';
import type { Action } from './action.ts';
import { dealHand, dealOf } from './deal.ts';
import { IllegalActionError } from './errors.ts';
import { costOf, refusal } from './legal.ts';
import { SEATS } from './seats.ts';
import { type Hand, type Move, playerOnTurn } from './state.ts';
import { copyPlayer, type Draft, draftOf, passTurn } from './turn.ts';

function draw(draft: Draft, seat: number, mask: number): void {
  const player = copyPlayer(draft, seat);
  player.cards = player.cards.map((card, position) => ((mask >> position) & 1 ? draft.deck[draft.dealt++] : card));
  player.thrown = mask;
}

/** After a bet or a full raise, every seat may raise again. */
function reopenBetting(draft: Draft): void {
  for (const seat of SEATS) if (draft.players[seat]?.acted) copyPlayer(draft, seat).acted = false;
}

/** Returns the cents put in. */
function wager(draft: Draft, seat: number, action: Action, folds: boolean): number {
  const { stack, bet } = playerOnTurn(draft);
  const owed = draft.price - bet;
  const paid = costOf(action, { stack, owed, step: draft.step });
  const fullRaise = action.kind === 'raise' && paid === owed + draft.step;

  if (action.kind === 'bet') draft.step = action.size * JBIT;
  if (fullRaise) draft.raises++;
  if (action.kind === 'bet' || fullRaise) reopenBetting(draft);

  const player = copyPlayer(draft, seat);
  player.stack -= paid;
  player.put += paid;
  player.bet += paid;
  player.folded = folds;
  player.acted = true;
  draft.price = Math.max(draft.price, player.bet);
  return paid;
}

function awayMeans(hand: Hand): Move['did'] {
  if (hand.phase === 'draw') return 'draw';
  return playerOnTurn(hand).bet < hand.price ? 'fold' : 'check';
}

/**
 * The hand after the seat on turn takes `action`. `hand` itself is never changed.
 * @throws {IllegalActionError}
 * @example hand = act(hand, { kind: 'bet', size: 2 })
 */
export function act(hand: Hand, action: Action): Hand {
  const reason = refusal(hand, action);
  if (reason !== null) throw new IllegalActionError(reason);

  const seat = hand.toAct as number;
  const did = action.kind === 'away' ? awayMeans(hand) : action.kind;
  const draft = draftOf(hand);
  let paid = 0;
  if (did === 'draw') draw(draft, seat, action.kind === 'draw' ? action.mask : 0);
  else paid = wager(draft, seat, action, did === 'fold');

  const { bet, stack } = playerOnTurn(draft);
  const move = { seat, phase: hand.phase as Move['phase'], action, did, paid, to: bet, allIn: paid > 0 && stack === 0 };
  draft.moves = [...hand.moves, move];
  return passTurn(draft);
}

/** Every state that `hand` has been in: as dealt, then after each move. */
export function historyOf(hand: Hand): Hand[] {
  const states = [dealHand(dealOf(hand))];
  for (const [index, { action }] of hand.moves.entries()) states.push(act(states[index], action));
  return states;
}
