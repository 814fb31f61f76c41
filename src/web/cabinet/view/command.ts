import type { Card, Control, Drawing, Face, Offer, Paragraph, Row, Sheet } from '../render/face.ts';
import type { Ink } from '../render/inks.ts';
import { transliterate } from '../render/text.ts';

/** A control with what it does. Keys and clicks both go through it, so they cannot disagree. */
export type Command<Kind extends Control = Control> = Kind & { run?(): void };

/** Paragraphs in the board's characters, and as they were written. */
interface Words {
  readonly paragraphs: readonly Paragraph[];
  readonly prose: readonly string[];
}

export interface SheetView extends Sheet, Words {
  readonly rows: readonly Command<Row>[];
  readonly tools: readonly Command[];
  readonly actions: readonly Command[];
  /** What a screen reader is told before the paragraphs, where the lamps show it in another place. */
  readonly spoken?: string;
  readonly drawing?: Drawing & { readonly lead: readonly Command[] };
}

/** A face whose controls can be run. */
export interface View extends Face {
  readonly rows: readonly Command<Row>[];
  readonly card: (Card & Words & { readonly back: Command | null }) | null;
  readonly offer: (Offer & Words & { readonly cash: Command; readonly end: Command | null }) | null;
  readonly tools: readonly Command[];
  readonly primary: Command;
  readonly again: Command | null;
  readonly switches: readonly Command[];
  readonly sheet: SheetView | null;
}

/** A paragraph as it is written. Its ink is amber unless it says otherwise. */
export type Text = readonly [text: string, ink?: Ink];

/** A sheet before it is given its close button. */
export type SheetDraft = Partial<Omit<SheetView, keyof Words>> & { title: string; text: readonly Text[] };

export function wordsOf(text: readonly Text[]): Words {
  return {
    prose: text.map(([sentence]) => sentence),
    paragraphs: text.map(([sentence, ink = 'amber']) => ({ text: transliterate(sentence), ink })),
  };
}

/** A control whose key is one of its label's letters. */
export function command(id: string, label: Control['label'], key: string, name: string, run?: () => void): Command {
  return { id, label, key, name, run };
}

/** A control that Enter works. */
export function onEnter(id: string, labels: readonly string[], name: string, run?: () => void): Command {
  return {
    ...command(
      id,
      labels.map((label) => `↵ ${label}`),
      '↵',
      name,
      run,
    ),
    shortcut: 'Enter',
  };
}

/** A control that Escape works. */
export function onEscape(id: string, labels: readonly string[], name: string, run: () => void): Command {
  return {
    ...command(
      id,
      labels.map((label) => `ESC ${label}`),
      'ESC',
      name,
      run,
    ),
    shortcut: 'Escape',
  };
}

function withoutKey<Kind extends Control>(control: Kind): Kind {
  const prefix = `${control.key} `;
  const label = [control.label].flat().map((text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text));
  return { ...control, label, keyless: true };
}

/** The view for a screen that is worked by finger: no control names its key, though every key still works. */
export function withoutKeys(view: View): View {
  const { card, offer, again, sheet } = view;
  return {
    ...view,
    rows: view.rows.map(withoutKey),
    card: card && { ...card, back: card.back && withoutKey(card.back) },
    offer: offer && { ...offer, cash: withoutKey(offer.cash), end: offer.end && withoutKey(offer.end) },
    tools: view.tools.map(withoutKey),
    primary: withoutKey(view.primary),
    again: again && withoutKey(again),
    switches: view.switches.map(withoutKey),
    sheet: sheet && {
      ...sheet,
      rows: sheet.rows.map(withoutKey),
      tools: sheet.tools.map(withoutKey),
      actions: sheet.actions.map(withoutKey),
      drawing: sheet.drawing && { ...sheet.drawing, lead: sheet.drawing.lead.map(withoutKey) },
    },
  };
}
