import { type MouseEvent, useRef } from 'react';
import type { Cabinet } from '../game/cabinet.ts';
import { isAutoplaying, phaseOf } from '../game/state.ts';

/** Safari on a phone does not count taps, so two that are this close in time and place are taken for a double tap. */
const DOUBLE_TAP = { ms: 400, px: 24 };

/**
 * A handler for the capture phase of every click. A press often puts another control under the finger, and the rest of
 * a double click must not press that one too: it could bet on a board or answer a break that the player has not seen.
 */
export function useDoublePressGuard(cabinet: Cabinet) {
  const last = useRef({ screen: '', x: 0, y: 0, time: 0 });
  return (event: MouseEvent) => {
    // A click that a key or a screen reader makes has no count.
    if (event.detail === 0) return;
    const state = cabinet.getState();
    const { showing, sheet, touch } = state;
    const screen = [
      phaseOf(state),
      showing?.kind === 'replay' && showing.beats.length,
      sheet?.kind,
      isAutoplaying(state),
    ].join();
    const now = { screen, x: event.clientX, y: event.clientY, time: performance.now() };
    const before = last.current;
    const isNear =
      now.time - before.time < DOUBLE_TAP.ms && Math.hypot(now.x - before.x, now.y - before.y) < DOUBLE_TAP.px;
    if ((event.detail > 1 || (touch && isNear)) && screen !== before.screen) {
      event.preventDefault();
      event.stopPropagation();
    } else last.current = now;
  };
}
