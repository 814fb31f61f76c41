import { useEffect, useState } from 'react';
import { type CheckedHand, checkPokerHand } from '../../client/play/check-poker-hand.ts';
import { POKER } from '../../protocol/poker-view.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import { Notice } from '../ui/table/notices.tsx';
import { tableLink } from '../ui/table/route.ts';
import { SeatControls } from '../ui/table/seat-controls.tsx';
import { SeatStatus } from '../ui/table/seat-status.tsx';
import { type Connected, SharedTable } from '../ui/table/shared-table.tsx';
import { Verdict } from '../ui/table/verdict.tsx';
import { RiemannButton } from './riemann-button.tsx';
import { sharedLog } from './table/poker-history.tsx';
import { PokerTable } from './table/poker-table.tsx';
import { Waiting } from './waiting.tsx';

function Seated(props: Connected<PokerView, PokerEntry>) {
  const { session, state } = props;
  const { view, entries, observed, secrets, connection } = state;
  const [checks] = useState(() => new WeakMap<PokerEntry, CheckedHand>());
  function checked(entry: PokerEntry): CheckedHand {
    if (!checks.has(entry)) checks.set(entry, checkPokerHand(entry, observed.get(entry.round) ?? {}, secrets));
    return checks.get(entry) as CheckedHand;
  }
  const last = entries.at(-1) ?? null;
  // A failure stays on show, whatever hands follow it.
  const judged = entries.find((entry) => observed.has(entry.round) && !checked(entry).report.ok) ?? last;

  return (
    <PokerTable
      view={view}
      skew={state.skew}
      last={last}
      log={sharedLog(session.connection, (entry) => checked(entry).report)}
      act={connection === 'ended' ? undefined : (move) => session.move(move)}
      disabled={connection !== 'live' || state.busy}
      controls={
        <>
          {judged && !checked(judged).report.ok && (
            <Notice tone="bad">Hand {judged.round} failed this browser’s check. See “Last hand”.</Notice>
          )}
          <Waiting {...props} />
          <SeatStatus {...props} full={!view.play.seats.includes(null)} />
        </>
      }
      verdict={judged && <Verdict {...checked(judged)} />}
      side={
        <SeatControls {...props}>
          <RiemannButton {...props} />
        </SeatControls>
      }
    />
  );
}

/** The bank must not buy in at an escrowed table, whatever link led to it. */
function ToEscrow({ table }: { table: string }) {
  useEffect(() => location.replace(tableLink('poker', table, { escrowed: true })), [table]);
  return null;
}

/** A table that is shared by link and played for the jbits of each browser's bank. */
export function PlayTable({ table }: { table: string }) {
  return (
    <SharedTable schemas={POKER} table={table}>
      {(props) => (props.state.view.play.mode === 'escrowed' ? <ToEscrow table={table} /> : <Seated {...props} />)}
    </SharedTable>
  );
}
