import { formatJbits } from '../../sdk/cents.ts';
import { ANTE } from '../../sdk/poker/deal.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import { SittingOut } from '../ui/table/seat-status.tsx';
import type { Seating } from '../ui/table/shared-table.tsx';
import { TopUpAdvice } from '../ui/table/short-of-jbits.tsx';
import { useSecondsLeft } from '../ui/table/turn-clock.tsx';

function NextDeal({ at }: { at: number }) {
  return <p className="table-note">Next hand in {useSecondsLeft(at)} s.</p>;
}

function HowToGetChips({ stack, held, fromBank }: { stack: number; held: number; fromBank: boolean }) {
  if (stack + held >= ANTE) return <>Remove Riemann to get back the {formatJbits(held)} that it holds for you.</>;
  return fromBank ? <TopUpAdvice /> : <>Top up to be dealt in.</>;
}

/** What the table is waiting for between hands, and what keeps the viewer out of them. */
export function Waiting(props: Seating<PokerView>) {
  const { view, skew, connection } = props.state;
  const { you, turn, dealsAt, status } = view;
  if (status !== 'open' || connection !== 'live') return null;
  const seat = you && view.seats[you.seat];
  if (seat?.sittingOut && !seat.leaving && (seat.away || !seat.inRound)) {
    return <SittingOut {...props} />;
  }
  const chips = view.play.seats[you?.seat ?? -1];
  if (chips && !seat?.inRound && chips.stack < ANTE) {
    return (
      <p role="status">
        You need 1.00 for the ante. <HowToGetChips {...chips} fromBank={view.play.mode === 'play'} />
      </p>
    );
  }
  if (turn || view.pausedUntil !== undefined) return null;
  if (dealsAt !== null) return <NextDeal at={dealsAt + skew} />;
  if (!you) return null;
  const advice = [
    !view.locked && view.play.seats.includes(null) && 'share the link',
    view.play.moves.includes('add-riemann') && 'add Riemann, the computer player',
  ].filter(Boolean);
  return <p role="status">Waiting for another player.{advice.length > 0 && ` You can ${advice.join(', or ')}.`}</p>;
}
