import { mount } from '../ui/shell/frame.tsx';
import { Shell } from '../ui/shell/shell.tsx';
import { useClaimSweep } from '../ui/table/connection/sweep.ts';
import { useRoute } from '../ui/table/route.ts';
import { Lobby } from './lobby.tsx';
import { PlayTable } from './play-table.tsx';
import { Solo } from './solo.tsx';

function Page() {
  const { fragment, table } = useRoute();
  useClaimSweep(table);
  if (table !== undefined) return <PlayTable key={table} table={table} />;
  return fragment === 'solo' ? <Solo /> : <Lobby />;
}

mount(
  <Shell page="poker" wide>
    <Page />
  </Shell>,
);
