import type { Hex } from '../../sdk/bytes.ts';
import type { TableView } from '../../sdk/table/view.ts';

/** What this page saw of one round before its secrets were shown. The log is held to it afterwards. */
export interface Sighting<View> {
  /** The first salt hash announced for the deck that was due next, before the round began. */
  readonly announced?: Hex;
  /** The first and the latest view of the round while it ran. */
  readonly first?: TableView<View>;
  readonly latest?: TableView<View>;
}

export function noteSighting<View>(sightings: Map<number, Sighting<View>>, view: TableView<View>): void {
  const { round, nextSaltHash, turn } = view;
  if (nextSaltHash) sightings.set(round + 1, { announced: nextSaltHash, ...sightings.get(round + 1) });
  if (turn) sightings.set(round, { first: view, ...sightings.get(round), latest: view });
}
