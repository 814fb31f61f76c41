import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import * as v from 'valibot';
import { type TableState, whyEnded } from '../../../client/connection.ts';
import { claimsSlot } from '../../../client/play/claims.ts';
import { TableSession } from '../../../client/play/session.ts';
import { tableIdSchema } from '../../../protocol/messages.ts';
import type { TableView } from '../../../sdk/table/view.ts';
import { bank, useSlot } from '../bank/bank.ts';
import { tableLink } from './route.ts';
import { useService } from './site-config.ts';
import { Notice } from './table-layout.tsx';

/** A session that has had its first view. */
export interface Connected<View = unknown, Entry = unknown> {
  readonly session: TableSession<View, Entry>;
  readonly state: TableState<View, Entry> & { readonly view: TableView<View> };
}

/** As much of a line as a seat's controls need, wherever its money sits. */
export interface Seating<View = unknown> {
  readonly session: Pick<TableSession, 'command' | 'topUp'>;
  readonly state: Pick<Connected<View>['state'], 'view' | 'link' | 'skew' | 'error' | 'refusal'>;
}

export const BAD_LINK = 'This link is cut short or mistyped: a table’s id is 32 hex digits.';

interface SharedTableProps<View, Entry> {
  game: string;
  table: string;
  children: (connected: Connected<View, Entry>) => ReactNode;
}

export function DeadEnd({ children }: { children: ReactNode }) {
  return (
    <Notice tone="bad">
      {children} <a href={location.pathname}>Back to the lobby</a>
    </Notice>
  );
}

function Line<View, Entry>({
  session,
  children,
}: Pick<SharedTableProps<View, Entry>, 'children'> & { session: TableSession<View, Entry> }) {
  const state = useSyncExternalStore(session.subscribe, session.snapshot);
  const { view, link } = state;
  const elsewhere = view && view.game !== session.address.game && tableLink(view.game, session.address.table);
  useEffect(() => {
    if (elsewhere) location.replace(elsewhere);
  }, [elsewhere]);

  if (view && !elsewhere) return children({ session, state: { ...state, view } });
  if (link === 'ended') return <DeadEnd>{whyEnded(state)}</DeadEnd>;
  if (link === 'lost') return <DeadEnd>The table service cannot be reached. Still trying…</DeadEnd>;
  return <Notice>Connecting to the table…</Notice>;
}

/** Connects to a table and hands the line to `children`, or says why it cannot. Give it `key={table}`. */
export function SharedTable<View, Entry>({ game, table, children }: SharedTableProps<View, Entry>) {
  const configured = useService();
  const claims = useSlot(claimsSlot);
  const [service, setService] = useState<string>();
  const [session, setSession] = useState<TableSession<View, Entry>>();
  const wellFormed = v.is(tableIdSchema, table);
  // A token goes only to the service that took its buy-in, whatever the site points at now.
  const found = claims && (claims.open.find((claim) => claim.table === table)?.service ?? configured?.url);
  if (found && !service) setService(found);

  useEffect(() => {
    if (!service || !wellFormed) return undefined;
    const started = new TableSession<View, Entry>({ service, game, table }, bank);
    setSession(started);
    return () => started.stop();
  }, [service, game, table, wellFormed]);

  if (!wellFormed) return <DeadEnd>{BAD_LINK}</DeadEnd>;
  if (session) return <Line session={session}>{children}</Line>;
  if (claims && !found && configured && 'problem' in configured) return <DeadEnd>{configured.problem}</DeadEnd>;
  return <Notice>Connecting to the table…</Notice>;
}
