import { viewFor } from '../../../../../src/sdk/poker/view.ts';

/** Deep equality of plain data, quick enough to run millions of times. */
export function same(a, b) {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) {
    for (let index = 0; index < a.length; index++) if (a[index] !== b[index] && !same(a[index], b[index])) return false;
    return a.length === b.length;
  }
  let keys = 0;
  for (const key in a) {
    if (a[key] !== b[key] && !same(a[key], b[key])) return false;
    keys++;
  }
  for (const _ in b) keys--;
  return keys === 0;
}

/** A function that swaps every card outside `seen` for another such card, and leaves none of them as it was. */
function disguiser(deck, seen) {
  const hidden = deck.filter((card) => !seen.includes(card));
  const swapped = deck.map((_, card) => card);
  hidden.forEach((card, index) => {
    swapped[card] = hidden[(index + 1) % hidden.length];
  });
  return (cards) => cards.map((card) => swapped[card]);
}

function leaksTo(viewer, states, view) {
  const dealt = states[0].players[viewer]?.cards ?? [];
  let held = null;
  let disguise;
  let deck;
  let twins;
  return states.slice(0, -1).some((state, at) => {
    // The cards that a seat is going to draw are hidden from it too, until it has drawn them.
    const fresh = state.players[viewer]?.cards !== held;
    if (fresh) {
      held = state.players[viewer]?.cards;
      disguise = disguiser(state.deck, dealt.concat(held ?? []));
      deck = disguise(state.deck);
    }
    twins = state.players.map((player, seat) =>
      !fresh && player === states[at - 1].players[seat]
        ? twins[seat]
        : player && { ...player, cards: disguise(player.cards) },
    );
    return !same(view(state, viewer), view({ ...state, deck, players: twins }, viewer));
  });
}

/**
 * The first viewer, with `null` for a spectator, whose view changes before the end of the hand when the cards that it
 * may not see are changed. `undefined` if there is none.
 */
export function findLeak(states, view = viewFor) {
  const viewers = [null, 0, 1, 2, 3, 4].filter((seat) => seat === null || states[0].players[seat]);
  return viewers.find((viewer) => leaksTo(viewer, states, view));
}
