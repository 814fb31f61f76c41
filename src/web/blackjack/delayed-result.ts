import { useLayoutEffect, useRef, useState } from 'react';
import type { LogEntry } from '../../sdk/blackjack/log.ts';
import type { ShownRound } from './words.ts';

/**
 * A round is paid at once, while the dealer's cards take a moment to land. `pending` is true from then until the
 * element given `totalRef` has appeared, so the stylesheet alone sets the pace. `lastShown` is the last round whose result
 * may be shown. A round that ended before the page opened is shown at once.
 */
export function useDelayedResult(deal: ShownRound | null) {
  const round = deal?.round ?? 0;
  const ended = deal?.turn ? round - 1 : round;
  const [shown, setShown] = useState(ended);
  const pending = ended === round && shown < round;
  const totalRef = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (!pending) return;
    const animations = totalRef.current?.getAnimations() ?? [];
    const show = () => setShown((latest) => Math.max(latest, round));
    if (animations.length === 0) show();
    else void Promise.allSettled(animations.map(({ finished }) => finished)).then(show);
  }, [pending, round]);

  return { pending, lastShown: pending ? round - 1 : ended, totalRef };
}

/** Returns `value` or, while `holding`, the value from before. `value` must keep its identity between renders. */
export function useHeld<Value>(value: Value, holding: boolean): Value {
  const [held, setHeld] = useState(value);
  if (!holding && held !== value) setHeld(value);
  return holding ? held : value;
}

export function entriesUpTo(lastShown: number, entries: readonly LogEntry[]): LogEntry[] {
  return entries.filter((entry) => entry.type !== 'round' || entry.round <= lastShown);
}
