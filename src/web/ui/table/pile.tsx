import type { CSSProperties } from 'react';
import { CardBack } from './card.tsx';
import './pieces.css';

const MOST_LAYERS = 6;

interface PileProps {
  label: string;
  count: number;
  /** Thrown cards lie askew. */
  loose?: boolean;
}

/** A face-down pile that thickens with its count. An empty one is drawn as its outline. */
export function Pile({ label, count, loose = false }: PileProps) {
  const layers = Math.min(MOST_LAYERS, loose ? count : Math.ceil(Math.sqrt(count)));
  return (
    <figure className={loose ? 'pile pile-loose' : 'pile'} aria-label={`${label}: ${count}`}>
      <div className={count === 0 ? 'pile-cards pile-empty' : 'pile-cards'} aria-hidden="true">
        {[...Array(layers).keys()].map((layer) => (
          <div key={layer} style={{ '--layer': layer, '--tilt': ((layer * 3) % 5) - 2 } as CSSProperties}>
            <CardBack />
          </div>
        ))}
      </div>
      <figcaption>
        {label} <b>{count}</b>
      </figcaption>
    </figure>
  );
}
