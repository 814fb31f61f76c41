import { outcomeOf } from './outcome.ts';
import { SEATS, seatsAfter } from './seats.ts';
import { countAbleToBet, type Hand, type Player } from './state.ts';

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** The next state while it is being built. Nobody else has seen it or its list of players, so both may be changed. */
export type Draft = Writable<Omit<Hand, 'players'>> & { players: (Player | null)[] };

// Copies are written out field by field, here and in `copyPlayer`: object spread was the top cost in a profile.
export function draftOf(hand: Hand): Draft {
  return {
    button: hand.button,
    deck: hand.deck,
    dealt: hand.dealt,
    players: hand.players.slice(),
    phase: hand.phase,
    toAct: hand.toAct,
    price: hand.price,
    step: hand.step,
    raises: hand.raises,
    moves: hand.moves,
    outcome: hand.outcome,
  };
}

/** Puts a copy of the player in `seat` into the draft, and returns it to be changed. */
export function copyPlayer(draft: Draft, seat: number): Writable<Player> {
  const { stack, put, bet, folded, acted, cards, thrown } = draft.players[seat] as Player;
  const copy = { stack, put, bet, folded, acted, cards, thrown };
  draft.players[seat] = copy;
  return copy;
}

const NEXT_PHASE = { bet1: 'draw', draw: 'bet2', bet2: 'over' } as const;

function nextToAct({ players, phase, price }: Draft, last: number): number | null {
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

function countUnfolded({ players }: Draft): number {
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

/** Gives the turn to the next seat after `draft.toAct` that is due, through as many phases as nobody is due in. */
export function passTurn(draft: Draft): Hand {
  const alone = countUnfolded(draft) === 1;
  let last = draft.toAct as number;
  while (draft.phase !== 'over') {
    draft.toAct = alone ? null : nextToAct(draft, last);
    if (draft.toAct !== null) return draft;
    if (draft.phase !== 'draw') closeRound(draft);
    draft.phase = alone ? 'over' : NEXT_PHASE[draft.phase];
    last = draft.button;
  }
  draft.outcome = outcomeOf(draft.players, draft.button);
  return draft;
}
