import { claimsSlot } from '../../../client/play/claims.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { useSlot } from '../bank/bank.ts';
import { SitDownForm } from './buy-in-form.tsx';
import { Notice } from './notices.tsx';
import { type Connected, type Seating, whyEnded } from './shared-table.tsx';

const HOW_IT_ENDED = {
  left: 'You left the table.',
  absent: 'You were away for too long, which counts as leaving.',
  closed: 'Your seat ended with the table.',
};

function JoinForm<View, Entry>({ session, state }: Connected<View, Entry>) {
  const lastName = useSlot(claimsSlot)?.lastName;
  return (
    <>
      <SitDownForm lastName={lastName} disabled={state.connection !== 'live'} sit={session.sit.bind(session)} />
      <p className="table-note">
        You are watching. A buy-in is 1 to 100 play jbits from this browser’s bank; the service cannot verify buy-ins.
      </p>
    </>
  );
}

/** Says what has become of the connection and the table, and why the last thing asked was refused. */
export function TableNotices({ state }: Pick<Seating, 'state'>) {
  const { connection, view, refusal } = state;
  const unreadable = state.badMessage ?? state.badEntry;
  return (
    <>
      {connection === 'lost' && view.status !== 'closed' && <Notice tone="bad">Connection lost. Reconnecting…</Notice>}
      {connection === 'ended' && <Notice tone="bad">{whyEnded(state)} This page is no longer connected.</Notice>}
      {unreadable && <Notice tone="bad">This page cannot read what the table sent. {unreadable}</Notice>}
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      {view.status === 'closing' && <Notice>This table closes when the hand ends.</Notice>}
      {view.status === 'closed' && (
        <Notice>
          This table has closed. <a href={location.pathname}>Back to the lobby</a>
        </Notice>
      )}
    </>
  );
}

/** Says what has become of the table and the seat, and offers a seat to a watcher. */
export function SeatStatus<View, Entry>({ session, state, full }: Connected<View, Entry> & { full: boolean }) {
  const { connection, view, claim, cashOut } = state;
  const watching = view.status === 'open' && connection !== 'ended' && !view.you && !claim;
  return (
    <>
      <TableNotices state={state} />
      {cashOut && (
        <Notice>
          {HOW_IT_ENDED[cashOut.reason]} {formatJbits(cashOut.amount)} jbits went to your bank.
        </Notice>
      )}
      {claim?.status === 'buying' && <Notice>Buying in for {formatJbits(claim.amount)}…</Notice>}
      {watching &&
        (full ? <Notice>You are watching. Every seat is taken.</Notice> : <JoinForm session={session} state={state} />)}
    </>
  );
}
