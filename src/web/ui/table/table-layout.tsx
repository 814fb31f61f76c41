import type { ReactNode } from 'react';
import './layout.css';

interface TableLayoutProps {
  /** The felt. */
  children: ReactNode;
  /** The player's options, which stay in reach under the felt. */
  controls: ReactNode;
  /** Panels beside the table, or below it on a phone. */
  side: ReactNode;
  history: ReactNode;
}

export function TableLayout({ children, controls, side, history }: TableLayoutProps) {
  return (
    <div className="table-layout">
      <div className="table-stage">
        {children}
        <section className="table-controls" aria-label="Your options">
          {controls}
        </section>
      </div>
      <div className="table-side">{side}</div>
      <div className="table-history">{history}</div>
    </div>
  );
}
