import type { Pair } from '../../../sdk/bank/pairs.ts';
import { strokesOf } from './strokes.ts';

/** A Hangul letter over its name. */
export function Letter({ pair }: { pair: Pair }) {
  const [left, right] = strokesOf(pair);
  return (
    <span className="letter">
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <path d={left} transform={right && 'translate(-2 6) scale(0.54 0.88)'} />
        {right && <path d={right} transform="translate(48 6) scale(0.54 0.88)" />}
      </svg>
      <span>
        <small>{pair.role}</small> {pair.name}
      </span>
    </span>
  );
}
