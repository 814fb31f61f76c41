import { Component, type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import * as v from 'valibot';
import { type AtTable, configFor, EscrowSession } from '../../../client/escrow/session.ts';
import { tableIdSchema } from '../../../protocol/messages.ts';
import { escrowConfigSchema } from '../../../protocol/site-config.ts';
import { parseWith } from '../../../sdk/schema.ts';
import { Frame } from '../../ui/shell/frame.tsx';
import { BAD_LINK, DeadEnd } from '../../ui/table/shared-table.tsx';
import { useService } from '../../ui/table/site-config.ts';
import { Notice } from '../../ui/table/table-layout.tsx';
import { ChainBalance } from './chain-balance.tsx';
import { WithDealer } from './with-dealer.tsx';
import { WithoutDealer } from './without-dealer.tsx';
import './escrow.css';

const ON_CHAIN =
  'The jbits at this table are a token on chain, worth nothing. They are not those in this browser’s bank, and never mix with them.';

function EscrowFrame({ corner, children }: { corner?: ReactNode; children: ReactNode }) {
  return (
    <Frame page="poker" wide corner={corner} foot={ON_CHAIN}>
      {children}
    </Frame>
  );
}

function TableAsDealt({ session, state }: AtTable) {
  const { view, error } = state;
  const said = view?.play.escrow?.at;
  const { chainId, escrow, table } = session.network.at;
  const same = said?.chainId === chainId && said.escrow.toLowerCase() === escrow.toLowerCase() && said.table === table;
  if (!view || !same || error?.code === 'no-table') return <WithoutDealer session={session} state={state} />;
  return <WithDealer session={session} state={{ ...state, view }} />;
}

/** A dealer must not be able to hide the way out by sending what cannot be drawn. */
class KeepExit extends Component<AtTable, { broken: boolean }> {
  override state = { broken: false };

  static getDerivedStateFromError() {
    return { broken: true };
  }

  override render() {
    return this.state.broken ? <WithoutDealer {...this.props} /> : <TableAsDealt {...this.props} />;
  }
}

function Started({ session }: { session: EscrowSession }) {
  const { state } = useSyncExternalStore(session.subscribe, session.snapshot);
  if (!state) return null;
  return (
    <EscrowFrame corner={<ChainBalance session={session} state={state} />}>
      <KeepExit session={session} state={state} />
    </EscrowFrame>
  );
}

function start(table: string, service: { url?: string; escrow?: unknown }): EscrowSession | string {
  if (!v.is(tableIdSchema, table)) return BAD_LINK;
  try {
    const site = service.escrow
      ? parseWith(escrowConfigSchema, service.escrow, 'escrow in /site.config.json')
      : undefined;
    const config = configFor(table, site);
    return config
      ? new EscrowSession(table, config, service.url)
      : 'Escrowed tables need a chain, and this site has none.';
  } catch (error) {
    return (error as Error).message;
  }
}

/** A table whose jbits are held, and whose hands are judged, on chain. */
export default function EscrowedTable({ table }: { table: string }) {
  const service = useService();
  const [session, setSession] = useState<EscrowSession | string>();
  useEffect(() => {
    const started = service && start(table, service);
    setSession(started);
    return () => {
      if (started instanceof EscrowSession) started.stop();
    };
  }, [table, service]);

  if (session instanceof EscrowSession) return <Started session={session} />;
  return (
    <EscrowFrame>{session ? <DeadEnd>{session}</DeadEnd> : <Notice>Connecting to the table…</Notice>}</EscrowFrame>
  );
}
