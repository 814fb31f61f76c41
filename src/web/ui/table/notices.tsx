import type { ReactNode } from 'react';
import './layout.css';

/** A message about the seat, the table or the connection. */
export function Notice({ tone = 'plain', children }: { tone?: 'plain' | 'bad'; children: ReactNode }) {
  return (
    <p className={`table-notice table-notice-${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </p>
  );
}

export const Connecting = () => <Notice>Connecting to the table…</Notice>;

/** Says why a table cannot be shown, and offers the way back. */
export function DeadEnd({ children }: { children: ReactNode }) {
  return (
    <Notice tone="bad">
      {children} <a href={location.pathname}>Back to the lobby</a>
    </Notice>
  );
}

/** Says beside a button why it failed. It draws nothing while the text is empty. */
export function Problem({ children }: { children: string }) {
  if (!children) return null;
  return (
    <p className="table-problem" role="alert">
      {children}
    </p>
  );
}
