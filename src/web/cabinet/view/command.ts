import type { Control, Face, Row, Sheet } from '../render/face.ts';

/** A control with what it does. Keys and clicks both go through it, so they cannot disagree. */
export type Command<Kind extends Control = Control> = Kind & { run?(): void };

export interface SheetView extends Sheet {
  readonly rows: readonly Command<Row>[];
  readonly actions: readonly Command[];
  /** The paragraphs as written, before they were put in the board's characters. */
  readonly prose: readonly string[];
}

/** A face whose controls can be run. */
export interface View extends Face {
  readonly rows: readonly Command<Row>[];
  readonly tools: readonly Command[];
  readonly primary: Command;
  readonly switches: readonly Command[];
  readonly sheet: SheetView | null;
}

/** A control whose key is one of its label's letters. */
export function command(id: string, label: Control['label'], key: string, name: string, run?: () => void): Command {
  return { id, label, key, name, run };
}
