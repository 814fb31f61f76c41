import type { Beat } from '../../../sdk/replay/beats.ts';
import type { Marks } from '../../../sdk/replay/marks.ts';
import type { AnyBet } from '../../../sdk/replay/paytable.ts';
import type { Score } from '../../../sdk/replay/scores.ts';
import type { Ink } from './inks.ts';
import type { Wording } from './text.ts';

/** Everything that the cabinet shows at one moment, with no geometry. Lamps and DOM are both made from it. */
export interface Face {
  readonly bet: AnyBet;
  readonly homeWon: boolean;
  /** The points struck so far, and never a later one. Null until a replay starts. */
  readonly beats: readonly Beat[] | null;
  /** The points after which a live round may still stop. */
  readonly breaks: readonly number[];
  /** A round that `stopped` at a break has no ending. */
  readonly verdict: 'won' | 'lost' | 'stopped' | null;
  /** What the round returned for each unit staked, if that is worth a celebration, and otherwise 0. */
  readonly gain: number;
  /** When the last point, break, verdict or mark came, in milliseconds. */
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
  /** The odds of the board's longest shot, which stand above the chart on a newcomer's first screen. */
  readonly longShot: Wording | null;
  readonly rows: readonly Row[];
  /** The tickets that this board does not sell. They keep their lines, unlit. */
  readonly unsold: readonly string[];
  readonly card: Card | null;
  readonly offer: Offer | null;
  /** The stake's controls, or what can be done with the round. */
  readonly tools: readonly Control[];
  readonly pays: Wording;
  readonly primary: Control;
  /** After a verdict: the same bet once more. */
  readonly again: Control | null;
  readonly purse: Wording;
  readonly source: Wording;
  /** Switches and links. The layout gives each a place by its id, or leaves it to the sheet of more switches. */
  readonly switches: readonly Control[];
  readonly sheet: Sheet | null;
}

export interface Control {
  readonly id: string;
  readonly label: Wording;
  /** The character of the label that names the control's key. */
  readonly key: string;
  /** The label does not name the key, because the screen is worked by finger. */
  readonly keyless?: boolean;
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
  /** A link that opens beside the game. */
  readonly newTab?: boolean;
}

/** A line of the menu or of a sheet's list. */
export interface Row extends Control {
  readonly figure: Wording;
  readonly ink: Ink;
  readonly selected: boolean;
}

export interface Paragraph {
  readonly text: string;
  readonly ink: Ink;
}

/** Takes the menu's place for a drawn ticket, and for a run of autoplay. */
export interface Card {
  readonly paragraphs: readonly Paragraph[];
  /** The net after each round of the run, for a graph. */
  readonly nets?: readonly number[];
  readonly back: Control | null;
}

/** The choice at a break. It takes the place of the menu and the stake, and the primary control plays on. */
export interface Offer {
  readonly cash: Control;
  /** Null where playing on is playing to the end. */
  readonly end: Control | null;
  readonly paragraphs: readonly Paragraph[];
}

/** A page that takes the place of the board. */
export interface Sheet {
  readonly title: string;
  /** Text being typed, and where the caret is. */
  readonly entry?: { readonly text: string; readonly caret: number; readonly selected: boolean };
  /** A link that is shown as ordinary text, so that it can be selected. */
  readonly link?: string;
  /** The net after each round of the visit, for a graph. */
  readonly nets?: readonly number[];
  readonly drawing?: Drawing;
  readonly rows: readonly Row[];
  readonly paragraphs: readonly Paragraph[];
  /** A second line of buttons. */
  readonly tools: readonly Control[];
  readonly actions: readonly Control[];
}

/** The ticket in the editor. */
export interface Drawing {
  readonly marks: Marks;
  readonly bet: AnyBet;
  readonly sold: boolean;
  readonly cursor: Score | null;
  /** The count and the price. */
  readonly quote: Wording;
  readonly hints: readonly { readonly text: Wording; readonly ink: Ink }[];
  /** The lead that must be reached, between the two controls that step it. */
  readonly lead: readonly Control[];
}
