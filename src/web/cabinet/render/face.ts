import type { Beat } from '../../../sdk/replay/beats.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';
import type { Ink } from './inks.ts';
import type { Wording } from './text.ts';

/** Everything that the cabinet shows at one moment, with no geometry. Lamps and DOM are both made from it. */
export interface Face {
  readonly bet: Bet;
  readonly homeWon: boolean;
  /** The points struck so far, and never a later one. Null until a replay starts. */
  readonly beats: readonly Beat[] | null;
  readonly verdict: 'won' | 'lost' | null;
  /** When the last point or the verdict came, in milliseconds. */
  readonly changedAt: number;
  /** The colour of the player's claim. */
  readonly claim: Ink;
  readonly headline: Wording;
  readonly caption: Wording;
  /** A message that may need several lines. It takes the caption's place. */
  readonly notice: string | null;
  readonly title: Wording;
  /** Fills the header where there are no links. */
  readonly tagline: string;
  readonly rows: readonly Row[];
  /** The tickets that this board does not sell. They keep their lines, unlit. */
  readonly unsold: readonly string[];
  /** The stake's three controls, or what can be done with the round. */
  readonly tools: readonly Control[];
  readonly pays: Wording;
  readonly primary: Control;
  readonly purse: Wording;
  readonly source: Wording;
  /** Switches and links. The layout gives each a place by its id. */
  readonly switches: readonly Control[];
  readonly sheet: Sheet | null;
}

export interface Control {
  readonly id: string;
  readonly label: Wording;
  /** The character of the label that names the control's key. */
  readonly key: string;
  /** What a screen reader calls it. */
  readonly name: string;
  /** `KeyboardEvent.key`, where that is not the character shown. */
  readonly shortcut?: string;
  readonly disabled?: boolean;
  /** For a switch that stays on or off. */
  readonly on?: boolean;
  /** Shown at full brightness. */
  readonly bright?: boolean;
  readonly href?: string;
}

/** A line of the menu or of the history. */
export interface Row extends Control {
  readonly figure: Wording;
  readonly ink: Ink;
  readonly selected: boolean;
}

/** A page that takes the place of the board. */
export interface Sheet {
  readonly title: string;
  /** Text being typed, and where the caret is. */
  readonly entry?: { readonly text: string; readonly caret: number; readonly selected: boolean };
  readonly rows: readonly Row[];
  readonly paragraphs: readonly { readonly text: string; readonly ink: Ink }[];
  readonly actions: readonly Control[];
}
