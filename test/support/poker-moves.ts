import { DRAWS, formatAction } from '../../src/sdk/poker/action.ts';
import type { HandView } from '../../src/sdk/poker/view.ts';

/** The texts of all that the viewer may send on their turn. */
export function legalMoves({ legal, players, seat, phase }: HandView): string[] {
  const actions = phase === 'draw' ? DRAWS : legal.filter(({ kind }) => kind !== 'away');
  return actions.map((action) => formatAction(action, players[seat as number]?.cards ?? []));
}

/** Checks, calls and keeps all five, so the hand reaches its showdown. */
export function quietMove(hand: HandView): string {
  return legalMoves(hand).find((move) => ['check', 'call', 'draw'].includes(move)) as string;
}
