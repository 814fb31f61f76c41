import type { ReactNode } from 'react';
import './pieces.css';

/** The table itself: felt inside a rail of lamps, drawn behind the children. `--felt-inset` lets seats overhang it. */
export function Felt({ label, className = '', children }: { label: string; className?: string; children: ReactNode }) {
  return (
    <section className={`felt ${className}`} aria-label={label}>
      <div className="felt-rail" />
      {children}
    </section>
  );
}
