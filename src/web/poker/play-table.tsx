import { useState } from 'react';
import { ANTE } from '../../sdk/poker/deal.ts';
import type { PokerEntry } from '../../sdk/table/poker/entry.ts';
import type { PokerView } from '../../sdk/table/poker/view.ts';
import { KeyButton } from '../ui/table/key-button.tsx';
import { SeatControls } from '../ui/table/seat-controls.tsx';
import { SeatStatus } from '../ui/table/seat-status.tsx';
import { type Connected, SharedTable } from '../ui/table/shared-table.tsx';
import { Notice } from '../ui/table/table-layout.tsx';
import { useSecondsLeft } from '../ui/table/turn-clock.tsx';
import { Verdict } from '../ui/table/verdict.tsx';
import { type OwnCheck, ownCheck } from './own-check.ts';
import { RiemannButton } from './riemann-button.tsx';
import { PokerTable } from './table/poker-table.tsx';

type Line = Connected<PokerView, PokerEntry>;

function NextDeal({ at }: { at: number }) {
  return <p className="table-note">Next hand in {useSecondsLeft(at)} s.</p>;
}

/** What the table is waiting for between hands, and what keeps the viewer out of them. */
function Waiting({ session, state: { view, skew, link } }: Line) {
  const { you, turn, dealsAt, status } = view;
  if (status !== 'open' || link !== 'live') return null;
  const seat = you && view.seats[you.seat];
  if (seat?.sittingOut && !seat.leaving && (seat.away || !seat.inRound)) {
    return (
      <>
        <p role="status">{seat.away ? 'Your clock ran out, so the table acts for you.' : 'You are sitting out.'}</p>
        <KeyButton hotkey="B" tone="go" onClick={() => session.command('sit-in')}>
          I’m back: deal me in
        </KeyButton>
      </>
    );
  }
  if (you && !seat?.inRound && (view.play.seats[you.seat]?.stack ?? 0) < ANTE) {
    return <p role="status">You need 1.00 for the ante. Top up to be dealt in.</p>;
  }
  if (turn) return null;
  if (dealsAt !== null) return <NextDeal at={dealsAt + skew} />;
  return (
    you && (
      <p role="status">
        Waiting for another player. Share the link{view.play.moves.includes('add-riemann') && ', or add Riemann'}.
      </p>
    )
  );
}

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
      log={{
        entries,
        loadEarlier: state.hasEarlier ? session.loadEarlier : undefined,
        whole: () => session.fetchLog(),
        fileName: `poker-${session.address.table.slice(0, 6)}`,
        check: (entry) => checked(entry).report,
      }}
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

/** A table that is shared by link and played for the jbits of each browser's bank. */
export function PlayTable({ table }: { table: string }) {
  return (
    <SharedTable<PokerView, PokerEntry> game="poker" table={table}>
      {(line) => <Seated {...line} />}
    </SharedTable>
  );
}
