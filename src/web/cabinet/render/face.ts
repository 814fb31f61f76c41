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
  /** The point of a line that the arrow keys move. */
  readonly cursor: number | null;
  /** A round is `won` only if it paid more than its stake. One that `stopped` at a break has no ending. */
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
  /** A ladder's rungs from the top down, which stand in the menu's place. */
  readonly ladder: readonly Rung[] | null;
  /** The hits that the ladder stands at, or `AVOIDED`. Null before a replay, and after a round that stopped at a break. */
  readonly hits: number | null;
  readonly card: Card | null;
  /** How a run of autoplay stands, where a ladder leaves no place for its card. */
  readonly run: Wording | null;
  readonly offer: Offer | null;
  /** The stake's controls, or what can be done with the round. */
  readonly tools: readonly Control[];
  readonly pays: Wording;
  readonly primary: Control;
  /** After a verdict: the same bet once more. */
  readonly again: Control | null;
  readonly purse: Wording;
  readonly source: Wording;
  /** What the last rounds returned, newest first. They stand in the place of the source. */
  readonly results: readonly Paragraph[];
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
  /** A switch that has no effect on the selected ticket, so it is not lit even when it is on. */
  readonly muted?: boolean;
  /** Lit up to draw the eye. */
  readonly featured?: boolean;
  /** It has no place on the board at this moment, though its key works. */
  readonly tucked?: boolean;
  readonly href?: string;
  /** A link that opens beside the game. */
  readonly newTab?: boolean;
}

/** A line of the menu or of a sheet's list. */
export interface Row extends Control {
  readonly figure: Wording;
  /** Shown where a row has two lines. */
  readonly chance?: string;
  /** The path of a line, which is sketched beside the figure so that one line can be told from another. */
  readonly line?: number;
  readonly ink: Ink;
  readonly selected: boolean;
}

/** Stands for the hits of a game that has passed through a score which its ladder avoids. */
export const AVOIDED = -1;

/** A line of a ladder: what `from` to `to` hits pay, and how likely that is now, or was before a round that is over. */
export interface Rung {
  readonly from: number;
  readonly to: number;
  readonly chance: number;
  readonly price: string;
  /** Green above the stake, amber up to it, and red for nothing. */
  readonly ink: Ink;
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

/** The choice at a break. It takes the place of the menu or the caption, and the primary control plays on. */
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
  /** The words of the picture of the round on the board. The picture is shown under the sheet's text. */
  readonly poster?: Poster;
  readonly rows: readonly Row[];
  readonly paragraphs: readonly Paragraph[];
  /** A second line of buttons. */
  readonly tools: readonly Control[];
  readonly actions: readonly Control[];
}

export interface Poster {
  readonly headline: Wording;
  readonly source: Wording;
  readonly facts: readonly { readonly text: Wording; readonly ink: Ink }[];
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
