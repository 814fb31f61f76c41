// Who acts, and what each action does to the chips. No card is needed for either, as in Betting.sol.
import { JBIT } from '../cents.ts';
import type { Action } from './action.ts';
import { assertLegal, costOf } from './legal.ts';
import { seatsAfter } from './seats.ts';
import { type Betting, type Bettor, countAbleToBet, type Move, owedOnTurn, playerOnTurn } from './state.ts';

export type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** The next state while it is being built. Nobody else has seen it or its players, so they may be changed. */
export type Draft = Writable<Omit<Betting, 'players'>> & { readonly players: readonly (Writable<Bettor> | null)[] };

const NEXT_PHASE = { bet1: 'draw', draw: 'bet2', bet2: 'over' } as const;

function nextToAct({ players, phase, price }: Betting, last: number): number | null {
  const contested = countAbleToBet(players) > 1;
  for (const seat of seatsAfter(last)) {
    const player = players[seat];
    if (player === null || player.folded) continue;
    const due =
      phase === 'draw'
        ? player.thrown === null
        : player.stack > 0 && (player.bet < price || (contested && !player.acted));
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
  for (const player of draft.players) {
    if (player === null) continue;
    player.bet = 0;
    player.acted = false;
  }
}

/** Gives the turn to the next seat after `draft.toAct` that is due, and skips each phase in which no seat is. */
export function passTurn(draft: Draft): void {
  const alone = countUnfolded(draft) === 1;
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
  for (const player of draft.players) if (player !== null) player.acted = false;
}

/** Returns the cents put in. */
function wager(draft: Draft, action: Action, folds: boolean): number {
  const player = playerOnTurn(draft);
  const owed = owedOnTurn(draft);
  const paid = costOf(action, { stack: player.stack, owed, step: draft.step });
  const fullRaise = action.kind === 'raise' && paid === owed + draft.step;

  if (action.kind === 'bet') draft.step = action.size * JBIT;
  if (fullRaise) draft.raises++;
  if (action.kind === 'bet' || fullRaise) reopenBetting(draft);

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
  const player = playerOnTurn(draft);
  const did = action.kind === 'away' ? awayMeans(draft) : action.kind;
  let paid = 0;
  if (did === 'draw') player.thrown = action.kind === 'draw' ? action.mask : 0;
  else paid = wager(draft, action, did === 'fold');

  const allIn = paid > 0 && player.stack === 0;
  const move = { seat, phase: draft.phase as Move['phase'], action, did, paid, to: player.bet, allIn };
  draft.moves = [...draft.moves, move];
  passTurn(draft);
}
