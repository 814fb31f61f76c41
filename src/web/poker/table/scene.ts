import type { HandView } from '../../../sdk/poker/view.ts';
import type { Names } from './narrate.ts';

/** Someone at the table, as it is drawn. Amounts are cents. */
export interface Sitter {
  readonly name: string;
  readonly isRiemann: boolean;
  /** `null` for someone who has left, whose last hand still lies on the table. */
  readonly stack: number | null;
  /** Shown while Riemann plays for abits. */
  readonly ledger?: { readonly held: number; readonly abits: number };
  /** Such as `Sitting out`. */
  readonly status?: string;
  /** Whether the seat's cards in the hand are this sitter's. */
  readonly dealtIn: boolean;
}

/** One moment of a table, live or out of the log. */
export interface Scene {
  readonly round: number;
  /** The seat drawn nearest, or `null` for a watcher. */
  readonly viewer: number | null;
  readonly sitters: readonly (Sitter | null)[];
  /** The running hand, or else the last one. */
  readonly hand: HandView | null;
  readonly names: Names;
  /** The turn's clock, in this browser's time. */
  readonly clock?: { readonly deadline: number; readonly seconds: number };
}
