import type { Hex } from '../../sdk/bytes.ts';
import type { TableView } from '../../sdk/table/view.ts';

/** What a client saw of one round before its secrets were shown. The log is checked against it afterwards. */
export interface ObservedRound<View> {
  /** The first salt hash announced for the deck that was due next, before the round began. */
  readonly announced?: Hex;
  /** The first and the latest view of the round while it ran. */
  readonly first?: TableView<View>;
  readonly latest?: TableView<View>;
}

export function observeRound<View>(rounds: Map<number, ObservedRound<View>>, view: TableView<View>): void {
  const { round, nextSaltHash, turn } = view;
  if (nextSaltHash) rounds.set(round + 1, { announced: nextSaltHash, ...rounds.get(round + 1) });
  if (turn) rounds.set(round, { first: view, ...rounds.get(round), latest: view });
}
