import type { Cabinet } from '../game/cabinet.ts';
import { isBusy } from '../game/state.ts';
import type { Command, View } from '../view/command.ts';
import { stakeTools } from '../view/controls.ts';
import { viewOf } from '../view/view.ts';

const ARROWS: Record<string, 1 | -1> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** Keys that stand for another: the unshifted + and the shifted -. */
const ALIASES: Record<string, string> = { ' ': 'Enter', '=': '+', _: '-' };

/** Only these may repeat while held down. A held Enter must not bet again and again. */
const REPEATABLE = /^(Arrow|[-+]$)/;

function commandsOf(view: View, cabinet: Cabinet): readonly Command[] {
  const state = cabinet.getState();
  if (!view.sheet) {
    return [
      ...view.rows,
      view.primary,
      ...view.tools,
      ...view.switches,
      ...(isBusy(state) ? [] : stakeTools(state, cabinet)),
    ];
  }
  // The key that opened a sheet also closes it.
  const opener = view.switches.filter(({ id }) => id === state.sheet?.kind);
  const closers = opener.map((control) => ({ ...control, run: () => cabinet.openSheet(null) }));
  return [...view.sheet.rows, ...view.sheet.actions, ...closers];
}

/** What a key does now, if anything. It reads the state afresh, so two presses in one frame see different boards. */
function actionFor(key: string, cabinet: Cabinet): (() => void) | undefined {
  const view = viewOf(cabinet.getState(), cabinet);
  if (key in ARROWS && !view.sheet) return () => cabinet.moveSelection(ARROWS[key]);
  if (/^Arrow(Up|Down)$/.test(key) && view.sheet?.entry) return () => cabinet.movePreset(ARROWS[key]);
  const command = commandsOf(view, cabinet).find((control) => (control.shortcut ?? control.key) === key);
  if (!command) return undefined;
  if (command.disabled) return () => {};
  return command.href ? () => document.getElementById(command.id)?.click() : command.run;
}

export function handleKey(event: KeyboardEvent, cabinet: Cabinet): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = event.target as Element;
  const key = ALIASES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  if (target.matches('input[type=text]') && event.key.length === 1) return;
  if (key === 'Enter' && target.matches('a, button')) {
    if (event.repeat) event.preventDefault();
    return;
  }
  const action = actionFor(key, cabinet);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || REPEATABLE.test(key)) action();
}
