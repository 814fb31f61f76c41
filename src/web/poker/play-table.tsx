import { useEffect, useState } from 'react';
import { type OwnCheck, ownCheck } from '../../client/play/check-poker-hand.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import { SeatControls } from '../ui/table/seat-controls.tsx';
import { SeatStatus } from '../ui/table/seat-status.tsx';
import { type Connected, SharedTable } from '../ui/table/shared-table.tsx';
import { Notice } from '../ui/table/table-layout.tsx';
import { Verdict } from '../ui/table/verdict.tsx';
import { escrowLink } from './escrow/link.ts';
import { RiemannButton } from './riemann-button.tsx';
import { sharedLog } from './shared-log.ts';
import { PokerTable } from './table/poker-table.tsx';
import { Waiting } from './waiting.tsx';

type Line = Connected<PokerView, PokerEntry>;

function Seated(line: Line) {
  const { session, state } = line;
  const { view, entries, sightings, secrets, link } = state;
  const [checks] = useState(() => new WeakMap<PokerEntry, OwnCheck>());
  function checked(entry: PokerEntry): OwnCheck {
    if (!checks.has(entry)) checks.set(entry, ownCheck(entry, sightings.get(entry.round) ?? {}, secrets));
    return checks.get(entry) as OwnCheck;
  }
  const last = entries.at(-1) ?? null;
  // A failure stays on show, whatever hands follow it.
  const judged = entries.find((entry) => sightings.has(entry.round) && !checked(entry).report.ok) ?? last;

  return (
    <PokerTable
      view={view}
      skew={state.skew}
      last={last}
      log={sharedLog(session.address.table, session, state, (entry) => checked(entry).report)}
      act={link === 'ended' ? undefined : (move) => session.move(move)}
      disabled={link !== 'live' || state.busy}
      controls={
        <>
          {judged && !checked(judged).report.ok && (
            <Notice tone="bad">Hand {judged.round} failed this browser’s check. See “Last hand”.</Notice>
          )}
          <Waiting {...line} />
          <SeatStatus {...line} full={!view.play.seats.includes(null)} />
        </>
      }
      verdict={judged && <Verdict {...checked(judged)} />}
      side={
        <SeatControls {...line}>
          <RiemannButton {...line} />
        </SeatControls>
      }
    />
  );
}

/** The bank must not buy in at an escrowed table, whatever link led to it. */
function ToEscrow({ table }: { table: string }) {
  useEffect(() => location.replace(escrowLink(table)), [table]);
  return null;
}

/** A table that is shared by link and played for the jbits of each browser's bank. */
export function PlayTable({ table }: { table: string }) {
  return (
    <SharedTable<PokerView, PokerEntry> game="poker" table={table}>
      {(line) => (line.state.view.play.mode === 'escrowed' ? <ToEscrow table={table} /> : <Seated {...line} />)}
    </SharedTable>
  );
}
