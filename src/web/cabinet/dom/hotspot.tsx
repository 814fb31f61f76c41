import type { CSSProperties, MouseEvent } from 'react';
import type { Placed } from '../render/placement.ts';
import type { Rect } from '../render/rect.ts';
import type { Command } from '../view/command.ts';

export function boxOf({ x, y, w, h }: Rect): CSSProperties {
  const [left, top, width, height] = [x, y, w, h].map((lamps) => `calc(${lamps} * var(--lamp))`);
  return { left, top, width, height };
}

/** What every control's element has: its box, its name and its key. */
export function attributesOf({ id, rect, name, key, shortcut, disabled }: Placed) {
  return {
    id,
    className: 'hotspot',
    style: boxOf(rect),
    'aria-label': name,
    'aria-keyshortcuts': shortcut ?? key,
    'aria-disabled': disabled || undefined,
  };
}

/** The real link or button over a control's lamps. A disabled one keeps the focus, so a round never drops it. */
export function Hotspot({ control }: { control: Placed<Command> }) {
  if (control.href) {
    // A receipt opens beside the game, which would otherwise lose its purse or leave its frame.
    const target = control.href.includes('#') ? '_blank' : undefined;
    const stay = (event: MouseEvent) => control.disabled && event.preventDefault();
    return (
      <a {...attributesOf(control)} href={control.href} target={target} rel="noopener" onClick={stay}>
        <span className="unseen">{control.name}</span>
      </a>
    );
  }
  const click = (event: MouseEvent) => {
    // The second half of a double click on NEXT must not bet on a board that the player has not seen.
    if (control.disabled || (control.id === 'primary' && event.detail > 1)) return;
    control.run?.();
  };
  return <button {...attributesOf(control)} type="button" aria-pressed={control.on} onClick={click} />;
}
