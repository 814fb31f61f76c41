import { viewFor } from '../../../../src/sdk/poker/view.ts';

/** Deep equality of plain data, quick enough to run millions of times. */
export function same(a, b) {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => same(item, b[index]));
  for (const key in a) if (!same(a[key], b[key])) return false;
  return Object.keys(a).length === Object.keys(b).length;
}

/** Renames every card that `viewer` has not held in this hand to another such card, and leaves none of them as it was. */
function disguise(states, viewer) {
  const seen = new Set([states[0], states.at(-1)].flatMap((state) => state.players[viewer]?.cards ?? []));
  const hidden = states[0].deck.filter((card) => !seen.has(card));
  const renamed = Array.from({ length: 51 }, (_, card) => card);
  hidden.forEach((card, index) => {
    renamed[card] = hidden[(index + 1) % hidden.length];
  });
  return renamed;
}

/**
 * The first viewer, with `null` for a spectator, whose view changes before the end of the hand when the cards that it
 * may not see are changed. `undefined` if there is none.
 */
export function findLeak(states, view = viewFor) {
  const viewers = [null, 0, 1, 2, 3, 4].filter((seat) => seat === null || states[0].players[seat]);
  return viewers.find((viewer) => {
    let held;
    let rename;
    let deck;
    return states.some((state) => {
      if (state.phase === 'over') return false;
      // The cards that a seat is going to draw are hidden from it too, until it has drawn them.
      if (!rename || state.players[viewer]?.cards !== held) {
        const renamed = disguise([states[0], state], viewer);
        rename = (cards) => cards.map((card) => renamed[card]);
        deck = rename(state.deck);
        held = state.players[viewer]?.cards;
      }
      const players = state.players.map((player) => player && { ...player, cards: rename(player.cards) });
      return !same(view(state, viewer), view({ ...state, deck, players }, viewer));
    });
  });
}
