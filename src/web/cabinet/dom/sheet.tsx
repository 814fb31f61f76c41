import { type SyntheticEvent, useLayoutEffect, useRef } from 'react';
import type { Cabinet } from '../game/cabinet.ts';
import { placeSheet } from '../render/placement.ts';
import type { Rect } from '../render/rect.ts';
import type { SheetView } from '../view/command.ts';
import { boxOf, Hotspot } from './hotspot.tsx';
import type { Moment } from './stage.ts';

interface EntryProps {
  readonly rect: Rect;
  readonly text: string;
  readonly selected: boolean;
  readonly invalid: boolean;
  readonly onEdit: Cabinet['typeStake'];
}

/** A real text field with clear ink: the lamps show its text and its caret. */
function StakeEntry({ rect, text, selected, invalid, onEdit }: EntryProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (selected) field.current?.setSelectionRange(0, text.length);
  }, [selected, text]);
  const edit = ({ currentTarget: { value, selectionStart, selectionEnd } }: SyntheticEvent<HTMLInputElement>) =>
    onEdit(value, selectionEnd ?? 0, value !== '' && selectionStart === 0 && selectionEnd === value.length);
  return (
    <input
      ref={field}
      className="hotspot"
      style={boxOf(rect)}
      type="text"
      inputMode="decimal"
      autoComplete="off"
      aria-label="Stake"
      aria-describedby="sheet-text"
      aria-invalid={invalid}
      value={text}
      onChange={edit}
      onSelect={edit}
    />
  );
}

export function Sheet({ sheet, moment, cabinet }: { sheet: SheetView; moment: Moment; cabinet: Cabinet }) {
  const { entry, rows, actions } = placeSheet(sheet, moment.layout);
  const open = moment.state.sheet;
  const dialog = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // On a touch screen the field waits for a tap, or its keyboard would cover the presets.
    const field = matchMedia('(pointer: coarse)').matches ? null : dialog.current?.querySelector('input');
    (field ?? dialog.current)?.focus({ preventScroll: true });
  }, []);
  return (
    <div
      ref={dialog}
      role="dialog"
      aria-modal="true"
      aria-label={sheet.title}
      aria-describedby="sheet-text"
      tabIndex={-1}
    >
      {open?.kind === 'stake' && (
        <StakeEntry {...open} rect={entry} invalid={Boolean(actions[0].disabled)} onEdit={cabinet.typeStake} />
      )}
      <div id="sheet-text" className="unseen" aria-live="polite">
        {sheet.prose.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </div>
      {[...rows, ...actions].map((control) => (
        <Hotspot key={control.id} control={control} />
      ))}
    </div>
  );
}
