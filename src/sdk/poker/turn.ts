import { outcomeOf } from './outcome.ts';
import { seatsAfter } from './seats.ts';
import { countAbleToBet, type Hand, type Player } from './state.ts';

/** The next state while it is being built. Nobody else has seen it or its list of players, so both may be changed. */
export type Draft = { -readonly [Key in Exclude<keyof Hand, 'players'>]: Hand[Key] } & { players: (Player | null)[] };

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
  draft.players = draft.players.map((player) => player && { ...player, bet: 0, acted: false });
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
