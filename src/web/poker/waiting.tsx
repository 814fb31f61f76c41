import { ANTE } from '../../sdk/poker/deal.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import { KeyButton } from '../ui/table/key-button.tsx';
import type { Seating } from '../ui/table/shared-table.tsx';
import { useSecondsLeft } from '../ui/table/turn-clock.tsx';

function NextDeal({ at }: { at: number }) {
  return <p className="table-note">Next hand in {useSecondsLeft(at)} s.</p>;
}

/** What the table is waiting for between hands, and what keeps the viewer out of them. */
export function Waiting({ session, state: { view, skew, connection } }: Seating<PokerView>) {
  const { you, turn, dealsAt, status } = view;
  if (status !== 'open' || connection !== 'live') return null;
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
