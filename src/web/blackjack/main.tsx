import type { LogEntry } from '../../sdk/blackjack/log.ts';
import type { BlackjackView } from '../../sdk/blackjack/table-game.ts';
import { mount } from '../ui/shell/frame.tsx';
import { Shell } from '../ui/shell/shell.tsx';
import { useClaimSweep } from '../ui/table/connection/sweep.ts';
import { useRoute } from '../ui/table/route.ts';
import { SharedTable } from '../ui/table/shared-table.tsx';
import { LinkTable } from './link-table.tsx';
import { SoloTable } from './solo-table.tsx';

function Blackjack() {
  const { table } = useRoute();
  useClaimSweep(table);
  if (table === undefined) return <SoloTable />;
  return (
    <SharedTable<BlackjackView, LogEntry> key={table} game="blackjack" table={table}>
      {(connected) => <LinkTable {...connected} />}
    </SharedTable>
  );
}

mount(
  <Shell page="blackjack" wide>
    <Blackjack />
  </Shell>,
);
