import { usePolled } from '../shell/countdown.ts';
import './pieces.css';

const LAMPS = 15;
const HURRY_SECONDS = 8;

/** Whole seconds until `deadline`, a time on this browser's clock. */
export function useSecondsLeft(deadline: number): number {
  return usePolled(() => Math.max(0, Math.ceil((deadline - Date.now()) / 1000)));
}

/** A ring of lamps that go out as the turn runs down. */
export function TurnClock({ deadline, seconds = 30 }: { deadline: number; seconds?: number }) {
  const left = useSecondsLeft(deadline);
  const lit = Math.ceil((left / seconds) * LAMPS);
  return (
    <span
      className={left <= HURRY_SECONDS ? 'turn-clock turn-clock-hurry' : 'turn-clock'}
      role="timer"
      aria-label={`${left} seconds left`}
    >
      <svg viewBox="-20 -20 40 40" aria-hidden="true">
        {[...Array(LAMPS).keys()].map((lamp) => (
          <circle
            key={lamp}
            cy="-16"
            r="2.2"
            transform={`rotate(${(lamp * 360) / LAMPS})`}
            opacity={lamp < lit ? 1 : 0.16}
          />
        ))}
      </svg>
      {left}
    </span>
  );
}
