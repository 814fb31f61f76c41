import { lazy, Suspense } from 'react';
import { Frame } from '../../ui/shell/frame.tsx';
import { Connecting, DeadEnd } from '../../ui/table/notices.tsx';

function NotLoaded(_: { table: string }) {
  return (
    <Frame page="poker" wide>
      <DeadEnd>Part of this page could not be loaded. Reload to try again.</DeadEnd>
    </Frame>
  );
}

// Everything that needs viem is behind this import, so no other table downloads it.
const EscrowedTable = lazy(() => import('./escrowed-table.tsx').catch(() => ({ default: NotLoaded })));

/** An escrowed table with its own frame, which shows the wallet's jbits and never the bank's. */
export function EscrowPage({ table }: { table: string }) {
  const loading = (
    <Frame page="poker" wide>
      <Connecting />
    </Frame>
  );
  return (
    <Suspense fallback={loading}>
      <EscrowedTable key={table} table={table} />
    </Suspense>
  );
}
