import { type FocusEvent, type MouseEvent, useEffect, useRef } from 'react';
import { placeBoard } from '../render/placement.ts';
import { sidesOf } from '../view/words.ts';
import { attributesOf, Hotspot } from './hotspot.tsx';
import type { Moment } from './stage.ts';

/** The menu, the stake, the bet button, the switches and the links. */
export function Board({ moment: { state, view, layout } }: { moment: Moment }) {
  const { rows, tools, primary, switches } = placeBoard(view, layout);
  const selectedRow = useRef<HTMLInputElement>(null);
  const links = switches.filter(({ href }) => href);

  // The focus follows the selection. It comes back to the control that opened a sheet, or else to the selected row.
  const lastFocused = useRef<HTMLElement>(null);
  useEffect(() => {
    const focused = document.activeElement;
    if (view.sheet || !lastFocused.current || !document.hasFocus()) return;
    if (focused === document.body && lastFocused.current.isConnected)
      lastFocused.current.focus({ preventScroll: true });
    if (document.activeElement?.matches('body, [type=radio]')) selectedRow.current?.focus({ preventScroll: true });
  });
  const noteFocus = ({ target }: FocusEvent<HTMLElement>) => {
    lastFocused.current = target;
  };

  // After a click on a switch, Enter should still bet and not press that switch again.
  const returnFocus = (event: MouseEvent) => {
    if (event.detail > 0) selectedRow.current?.focus({ preventScroll: true });
  };

  return (
    <div onClickCapture={returnFocus} onFocusCapture={noteFocus} hidden={view.sheet !== null}>
      <h2 className="unseen">{`${sidesOf(state.homeWon).winner} won ${state.bet.board}. How did the game go?`}</h2>
      <div role="radiogroup" aria-label="Tickets">
        {rows.map((row) => (
          <input
            key={row.id}
            {...attributesOf(row)}
            ref={row.selected ? selectedRow : undefined}
            type="radio"
            name="ticket"
            checked={row.selected}
            onClick={row.run}
            readOnly
          />
        ))}
      </div>
      {[...tools, primary, ...switches.filter(({ href }) => !href)].map((control) => (
        <Hotspot key={control.id} control={control} />
      ))}
      {links.length > 0 && (
        <nav aria-label="Other pages">
          {links.map((link) => (
            <Hotspot key={link.id} control={link} />
          ))}
        </nav>
      )}
    </div>
  );
}
