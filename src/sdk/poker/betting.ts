// Who acts, and what each action does to the chips. No card is needed for either, as in Betting.sol.
import { JBIT } from '../cents.ts';
import type { Action } from './action.ts';
import { assertLegal, costOf } from './legal.ts';
import { SEATS, seatsAfter } from './seats.ts';
import { type Betting, type Bettor, countAbleToBet, type Move, owedOnTurn, playerOnTurn } from './state.ts';

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/**
 * The next state while it is being built. Nobody else has seen it or its list of players, so both may be changed.
 * Betting carries each player's `cards` along and never reads them, so they may be unknown.
 */
export type Draft<Cards = unknown> = Writable<Omit<Betting, 'players'>> & {
  players: ((Bettor & { readonly cards: Cards }) | null)[];
};

/** Puts a copy of the player in `seat` into the draft, and returns it to be changed. */
export function copyPlayer<Cards>(draft: Draft<Cards>, seat: number): Writable<Bettor> & { cards: Cards } {
  // The fields are written out, here and in `draftOf`, because object spread was the top cost in a profile.
  const { stack, put, bet, folded, acted, cards, thrown } = draft.players[seat] as Bettor & { cards: Cards };
  const copy = { stack, put, bet, folded, acted, cards, thrown };
  draft.players[seat] = copy;
  return copy;
}

const NEXT_PHASE = { bet1: 'draw', draw: 'bet2', bet2: 'over' } as const;

function nextToAct({ players, phase, price }: Betting, last: number): number | null {
  for (const seat of seatsAfter(last)) {
    const player = players[seat];
    if (player === null || player.folded) continue;
    const due =
      phase === 'draw'
        ? player.thrown === null
        : player.stack > 0 && (player.bet < price || (!player.acted && countAbleToBet(players) > 1));
    if (due) return seat;
  }
  return null;
}

function countUnfolded({ players }: Betting): number {
  let count = 0;
  for (const player of players) if (player !== null && !player.folded) count++;
  return count;
}

function closeRound(draft: Draft): void {
  draft.price = 0;
  draft.step = 0;
  draft.raises = 0;
  for (const seat of SEATS) {
    if (draft.players[seat] === null) continue;
    const player = copyPlayer(draft, seat);
    player.bet = 0;
    player.acted = false;
  }
}

/** Gives the turn to the next seat after `draft.toAct` that is due, and skips each phase in which no seat is. */
export function passTurn(draft: Draft): void {
  const alone = playerOnTurn(draft).folded && countUnfolded(draft) === 1;
  let last = draft.toAct as number;
  while (draft.phase !== 'over') {
    draft.toAct = alone ? null : nextToAct(draft, last);
    if (draft.toAct !== null) return;
    if (draft.phase !== 'draw') closeRound(draft);
    draft.phase = alone ? 'over' : NEXT_PHASE[draft.phase];
    last = draft.button;
  }
}

/** After a bet or a full raise, every seat may raise again. */
function reopenBetting(draft: Draft): void {
  for (const seat of SEATS) if (draft.players[seat]?.acted) copyPlayer(draft, seat).acted = false;
}

/** Returns the cents put in. */
function wager(draft: Draft, seat: number, action: Action, folds: boolean): number {
  const owed = owedOnTurn(draft);
  const paid = costOf(action, { stack: playerOnTurn(draft).stack, owed, step: draft.step });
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

function awayMeans(betting: Betting): Move['did'] {
  if (betting.phase === 'draw') return 'draw';
  return owedOnTurn(betting) > 0 ? 'fold' : 'check';
}

/**
 * The seat on turn takes `action`, and the turn passes on. A draw notes the positions thrown and deals no card.
 * @throws {IllegalActionError}
 */
export function applyAction(draft: Draft, action: Action): void {
  assertLegal(draft, action);
  const seat = draft.toAct as number;
  const did = action.kind === 'away' ? awayMeans(draft) : action.kind;
  let paid = 0;
  if (did === 'draw') copyPlayer(draft, seat).thrown = action.kind === 'draw' ? action.mask : 0;
  else paid = wager(draft, seat, action, did === 'fold');

  const { bet, stack } = playerOnTurn(draft);
  const allIn = paid > 0 && stack === 0;
  const move = { seat, phase: draft.phase as Move['phase'], action, did, paid, to: bet, allIn };
  draft.moves = [...draft.moves, move];
  passTurn(draft);
}
