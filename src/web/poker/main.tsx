import { mount } from '../ui/shell/frame.tsx';
import { Shell } from '../ui/shell/shell.tsx';
import { useClaimSweep } from '../ui/table/hooks.ts';
import { useRoute } from '../ui/table/route.ts';
import { EscrowPage } from './escrow/page.tsx';
import { Lobby } from './lobby.tsx';
import { PlayTable } from './play-table.tsx';
import { Solo } from './solo.tsx';

function BankedPage() {
  const { fragment, table } = useRoute();
  useClaimSweep(table);
  if (table !== undefined) return <PlayTable key={table} table={table} />;
  return fragment === 'solo' ? <Solo /> : <Lobby />;
}

function Page() {
  const { escrowed } = useRoute();
  if (escrowed !== undefined) return <EscrowPage table={escrowed} />;
  return (
    <Shell page="poker" wide>
      <BankedPage />
    </Shell>
  );
}

mount(<Page />);
